import type { AuditEvent } from "../../../../shared/access/access.ts";
import { capitalised, plural } from "../../../../shared/format.ts";
import { withArticle } from "../../access/words.ts";

type Sentence = (target: string, detail: AuditEvent["detail"]) => string;

const as = (role: unknown): string => withArticle(String(role));

const SENTENCES = new Map<string, Sentence>(
  Object.entries<Sentence>({
    "label.set": (label, { version }) => `Released v${version} as ${label}`,
    "label.rollback": (label, { version }) => `Rolled ${label} back to v${version}`,
    "label.remove": (label, { version }) => `Removed the label ${label}, which was v${version}`,
    "app.apply": (app, { changes }) => `Applied ${app}${changes ? `, which changed: ${changes}` : ""}`,
    "run.delete": (run) => `Deleted ${run}`,
    "dataset.archive": (name) => `Archived the dataset ${name}`,
    "dataset.restore": (name) => `Took the dataset ${name} out of the archive`,
    "log-view.delete": (name) => `Deleted the view ${name}`,
    "live-check.delete": (name) => `Removed the live check ${name}`,
    "schedule.delete": (name) => `Removed the schedule of ${name}`,
    "example.add": (name) => `Added the example project ${name}`,
    "project.rename": (name, { was }) => `Renamed the project ${was} to ${name}`,
    "project.delete": (name) => `Deleted the project ${name}`,
    "retention.set": (period, { was }) => `Set retention to "${period}", from "${was}"`,
    "masking.set": (kinds, { was }) => `Set masking to "${kinds}", from "${was}"`,
    "end-user.erase": (erasure, { logs, cases }) =>
      `Erased an end user with ${plural(Number(logs), "log")}, as ${erasure}${cases ? `. Cases made from them: ${cases}` : ""}`,
    "invitation.create": (email, { role }) => `Invited ${email} as ${as(role)}`,
    "invitation.revoke": (email) => `Withdrew the invitation of ${email}`,
    "member.add": (email, { role }) => `Added ${email} as ${as(role)}`,
    "member.change": (email, { role, was }) => `Changed ${email} from ${was} to ${role}`,
    "member.remove": (email, { role }) => `Removed ${email}, who was ${as(role)}`,
    "key.create": (id, { name, scope }) => `Made the ${scope} key ${name} (${id})`,
    "key.revoke": (id, { name, scope }) => `Revoked the ${scope} key ${name} (${id})`,
    "user.add": (email, { admin }) => `Made the account ${email}${admin ? ", a server administrator" : ""}`,
    "user.change": (email, { admin }) => `Made ${email} ${admin ? "a" : "no longer a"} server administrator`,
    "reviewer.rename": (was, { name }) => `Gave the verdicts of ${was} to ${name}`,
    "user.rename": (email, { name, was }) => `Renamed ${email} from ${was} to ${name}`,
    "user.remove": (email) => `Removed the account ${email}`,
    "password.change": (email) => `Set the password of ${email}`,
    "password.reset": (email) => `Reset the password of ${email}`,
    "password.link": (email) => `Made a password link for ${email}`,
    "password.remove": (email) => `Removed the password of ${email}`,
    "sign-in.turn-off": () => "Turned sign-in off",
  }),
);

/** An action that has no sentence, such as one that a newer server wrote, is shown whole. */
export function describeEvent({ action, target, detail }: AuditEvent): string {
  const sentence = SENTENCES.get(action);
  if (sentence) return sentence(target, detail);
  const facts = Object.entries(detail).map(([name, value]) => `${name}: ${value}`);
  return `${capitalised(action.replace(/[.-]/g, " "))}: ${target}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}`;
}
