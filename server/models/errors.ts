import { CallError } from "../base/calls.ts";

/** A refusal that, on a first call, shows that the address or the model's name is wrong. */
export class NotServedError extends CallError {}

/** The server will not take the request as it is written. */
export class BadRequestError extends CallError {}
