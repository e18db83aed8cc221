const UPPER_LIMITS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"];
const LOWER_LIMITS = ["minimum", "exclusiveMinimum", "minLength", "minItems"];

/** The shapes that a JSON Schema allows, each with one type or none. */
function shapesOf(schema, document) {
  const within = (part) => shapesOf(part, document);
  if (schema.$ref)
    return within(
      schema.$ref
        .split("/")
        .slice(1)
        .reduce((node, key) => node[key], document),
    );
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.flatMap(within);
  if (schema.allOf)
    return schema.allOf
      .map(within)
      .reduce((shapes, others) => shapes.flatMap((one) => others.map((other) => joined(one, other))));
  return [schema.type]
    .flat()
    .map((type) => ({ ...schema, type, enum: "const" in schema ? [schema.const] : schema.enum }));
}

function joined(one, other) {
  const required = [one.required ?? [], other.required ?? []].flat();
  return { ...one, ...other, required, properties: { ...one.properties, ...other.properties } };
}

const covers = (wide, narrow) =>
  !wide.type || wide.type === narrow.type || (wide.type === "number" && narrow.type === "integer");

/** A request must still take all that it took. */
function refusals(kept, now) {
  const values = now.enum ? (kept.enum ?? ["other values"]).filter((value) => !now.enum.includes(value)) : [];
  return [
    ...values.map((value) => ` no longer takes ${value}`),
    ...(now.required ?? [])
      .filter((name) => !kept.required?.includes(name))
      .map((name) => `.${name} is now required`),
    ...UPPER_LIMITS.filter((limit) => now[limit] < (kept[limit] ?? Infinity)).map(
      (limit) => ` has a lower ${limit}`,
    ),
    ...LOWER_LIMITS.filter((limit) => now[limit] > (kept[limit] ?? -Infinity)).map(
      (limit) => ` has a higher ${limit}`,
    ),
    ...(now.additionalProperties === false && kept.additionalProperties !== false
      ? [" refuses other fields"]
      : []),
  ];
}

/** A reply must still give all that it gave. */
function omissions(kept, now) {
  const optional = (kept.required ?? []).filter(
    (name) => now.properties?.[name] && !now.required?.includes(name),
  );
  return optional.map((name) => `.${name} may now be absent`);
}

/** Gives a function that lists how a schema of `documents.now` breaks one of `documents.kept`. */
function comparer(documents, isRequest) {
  const compared = new Map();

  function ofShape(kept, now) {
    const below = (step, one, other) =>
      other ? compare(one, other).map((fault) => step + fault) : `${step} is gone`;
    return [
      ...(isRequest ? refusals : omissions)(kept, now),
      ...Object.entries(kept.properties ?? {}).flatMap(([name, field]) =>
        below(`.${name}`, field, now.properties?.[name]),
      ),
      ...(kept.prefixItems ?? []).flatMap((item, index) =>
        below(`[${index}]`, item, now.prefixItems?.[index]),
      ),
      ...["items", "additionalProperties"]
        .filter((key) => typeof kept[key] === "object" && typeof now[key] === "object")
        .flatMap((key) => below("[]", kept[key], now[key])),
    ];
  }

  function compare(keptSchema, nowSchema) {
    // Schemas refer to themselves, and the large ones are used many times.
    const pair = keptSchema.$ref && `${keptSchema.$ref} ${nowSchema.$ref}`;
    if (compared.has(pair)) return compared.get(pair);
    if (pair) compared.set(pair, []);
    const [kept, now] = [shapesOf(keptSchema, documents.kept), shapesOf(nowSchema, documents.now)];
    const faults = isRequest
      ? []
      : now
          .filter((shape) => !kept.some((old) => covers(old, shape)))
          .map(({ type }) => ` may now be ${type}`);
    for (const old of kept) {
      const heirs = now.filter((shape) => (isRequest ? covers(shape, old) : covers(old, shape)));
      const [closest] = heirs
        .map((shape) => ofShape(old, shape))
        .sort((one, other) => one.length - other.length);
      faults.push(...(closest ?? (isRequest ? [` no longer takes ${old.type ?? "any value"}`] : [])));
    }
    if (pair) compared.set(pair, faults);
    return faults;
  }
  return compare;
}

/** What a file could hold by the kept JSON Schema, and cannot by today's. */
export const brokenFormat = (kept, now) => comparer({ kept, now }, true)(kept, now);

/** What a program could send or read by the kept OpenAPI document, and cannot by today's. */
export function brokenRoutes(kept, now) {
  const [sent, read] = [true, false].map((isRequest) => comparer({ kept, now }, isRequest));
  const ofContent = (compare, what, one, other) =>
    Object.entries(one?.content ?? {}).flatMap(([type, { schema = {} }]) => {
      const heir = other?.content?.[type];
      return heir
        ? compare(schema, heir.schema ?? {}).map((fault) => what + fault)
        : `${what} is no longer ${type}`;
    });

  function ofOperation(old, today, ofBody) {
    const asObject = ({ parameters = [] }) => ({
      properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
      required: parameters.filter(({ required }) => required).map(({ name }) => name),
    });
    return [
      ...sent(asObject(old), asObject(today)).map((fault) => `parameters${fault}`),
      ...ofContent(ofBody, "body", old.requestBody, today.requestBody),
      ...(today.requestBody?.required && !old.requestBody?.required ? ["body is now required"] : []),
      ...Object.entries(old.responses ?? {}).flatMap(([status, reply]) =>
        today.responses?.[status]
          ? ofContent(read, `reply ${status}`, reply, today.responses[status])
          : `reply ${status} is gone`,
      ),
    ];
  }

  // A webhook's body is what a program reads.
  return Object.entries({ paths: sent, webhooks: read }).flatMap(([part, ofBody]) =>
    Object.entries(kept[part]).flatMap(([path, methods]) =>
      Object.entries(methods).flatMap(([method, old]) => {
        const today = now[part]?.[path]?.[method];
        const faults = today ? ofOperation(old, today, ofBody) : ["is gone"];
        return faults.map((fault) => `${method.toUpperCase()} ${path} ${fault}`);
      }),
    ),
  );
}
