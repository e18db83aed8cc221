// Loaded before a server, it sets the clock back to when a release was frozen, so that nothing has expired since.
const lag = Date.now() - Date.parse(process.env.FROZEN_AT);
const realNow = Date.now;
const now = () => realNow() - lag;

globalThis.Date = new Proxy(Date, {
  construct: (real, args, subclass) => Reflect.construct(real, args.length > 0 ? args : [now()], subclass),
  get: (real, name) => (name === "now" ? now : real[name]),
});
