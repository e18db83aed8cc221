# The full image has a compiler, for where no prebuilt SQLite can be downloaded.
FROM node:22-bookworm AS build
WORKDIR /app
COPY package.json package-lock.json ./
# Without scripts, as "prepare" would build before the sources are there.
RUN npm ci --ignore-scripts && npm_config_nodedir=/usr/local npm rebuild better-sqlite3
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/package.json /app/LICENSE /app/
COPY --from=build /app/bin /app/bin
COPY --from=build /app/datasets /app/datasets
COPY --from=build /app/migrations /app/migrations
COPY --from=build /app/dist /app/dist
RUN ln -s /app/bin/thumbwheel.js /usr/local/bin/thumbwheel && install -d -o node -g node /data

USER node
WORKDIR /data
VOLUME /data
ENV THUMBWHEEL_DB=/data/thumbwheel.db THUMBWHEEL_LOG_FORMAT=json
EXPOSE 4700
HEALTHCHECK --start-period=1m \
  CMD ["node", "--eval", "fetch('http://127.0.0.1:4700/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["thumbwheel"]
CMD ["serve", "--host", "0.0.0.0"]
