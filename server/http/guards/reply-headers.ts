import type { MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";

// Answers are untrusted, so the page may load nothing from elsewhere even if one slips past the renderer.
const contentSecurityPolicy = {
  defaultSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", "data:", "blob:"],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  frameAncestors: ["'none'"],
  formAction: ["'self'"],
};

export function forBrowsers({ isSecure }: { isSecure: boolean }): MiddlewareHandler {
  return secureHeaders({
    contentSecurityPolicy,
    strictTransportSecurity: isSecure && "max-age=31536000",
    xFrameOptions: "DENY",
    permissionsPolicy: { camera: [], microphone: [], geolocation: [] },
  });
}

/** Replies hold private chats, which no proxy or shared computer should keep. */
export const uncached: MiddlewareHandler = (c, next) => {
  c.header("cache-control", "no-store");
  return next();
};
