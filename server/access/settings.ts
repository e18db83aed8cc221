import { BlockList, isIPv6 } from "node:net";
import { type OidcSettings, publicUrlSchema } from "../../shared/access/access.ts";
import { messageOf, UserError } from "../../shared/errors.ts";
import type { Operator } from "../operator/operator.ts";

export interface AccessSettings {
  /** Where people reach the server, if that is through a proxy. */
  publicOrigin: string | undefined;
  isSecure: boolean;
  isProxy(address: string): boolean;
  oidc: OidcSettings | undefined;
}

const familyOf = (address: string) => (isIPv6(address) ? "ipv6" : "ipv4");

export function publicOriginOf({ config }: Operator, variables: NodeJS.ProcessEnv): string | undefined {
  const given = variables.THUMBWHEEL_PUBLIC_URL || config.public_url;
  if (given === undefined) return undefined;
  const { data, error } = publicUrlSchema.safeParse(given);
  if (error) throw new UserError(`THUMBWHEEL_PUBLIC_URL cannot be used: ${error.issues[0]?.message}.`);
  return new URL(data).origin;
}

function expanded(oidc: OidcSettings, { environment }: Operator): OidcSettings {
  try {
    return {
      ...oidc,
      client_id: environment.expand(oidc.client_id),
      client_secret: environment.expand(oidc.client_secret, { secret: true }),
    };
  } catch (error) {
    throw new UserError(`In "oidc": ${messageOf(error)}`);
  }
}

export function accessSettingsOf(operator: Operator, variables: NodeJS.ProcessEnv): AccessSettings {
  const { oidc, trusted_proxies } = operator.config;
  const publicOrigin = publicOriginOf(operator, variables);
  if (oidc && !publicOrigin)
    throw new UserError('"oidc" needs "public_url", the address to which the provider sends people back.');
  const proxies = new BlockList();
  for (const [address = "", bits] of trusted_proxies.map((entry) => entry.split("/"))) {
    if (bits) proxies.addSubnet(address, Number(bits), familyOf(address));
    else proxies.addAddress(address, familyOf(address));
  }
  return {
    publicOrigin,
    isSecure: publicOrigin?.startsWith("https:") ?? false,
    isProxy: (address) => proxies.check(address, familyOf(address)),
    oidc: oidc && expanded(oidc, operator),
  };
}
