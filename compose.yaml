# A server, two workers, PostgreSQL and a TLS proxy. docs/deployment.md says what to put in .env.
name: thumbwheel

x-thumbwheel: &thumbwheel
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 45s
  env_file: .env
  environment:
    THUMBWHEEL_DB: postgres://thumbwheel@postgres/thumbwheel
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    THUMBWHEEL_CONFIG: /etc/thumbwheel/thumbwheel.yaml
  volumes:
    - ./deploy:/etc/thumbwheel:ro
  depends_on:
    postgres:
      condition: service_healthy

services:
  server:
    <<: *thumbwheel
    command: serve --host 0.0.0.0 --concurrency 0 --grace 30

  worker:
    <<: *thumbwheel
    command: worker --host 0.0.0.0 --port 4700
    deploy:
      replicas: 2

  postgres:
    image: postgres:15
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: thumbwheel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, as the server that sets up a new database listens only on its socket.
      test: pg_isready --host 127.0.0.1 --username thumbwheel
      interval: 2s
      retries: 30

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${THUMBWHEEL_PUBLIC_URL:?set it in .env} --to server:4700
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data

volumes:
  postgres:
  certificates:
