import { clip, isRecord, textOf } from "../../shared/values.ts";

/** Links for programs and pictures, which are most of many responses. */
const NOISE = /^(self|_links|expand|(avatar|icon|thumbnail)_?urls?)$/i;

/** What a model must copy exactly to ask for the next page, such as Jira's `nextPageToken`. */
const PAGING = /^next|cursor$|(page|continuation)_?token$/i;

interface Room {
  items: number;
  characters: number;
  depth: number;
}

/** Detail goes before items do, as a list that lacks some gives a wrong answer. */
const ROOMS: Room[] = [
  { items: 200, characters: 2000, depth: 12 },
  { items: 100, characters: 400, depth: 9 },
  { items: 50, characters: 120, depth: 5 },
  { items: 25, characters: 120, depth: 5 },
  { items: 12, characters: 80, depth: 5 },
  { items: 6, characters: 80, depth: 5 },
  { items: 3, characters: 60, depth: 4 },
];

function tidied(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(tidied);
  if (!isRecord(value)) return value;
  const kept = Object.entries(value).filter(([key, item]) => {
    const isLink = typeof item === "string" || (isRecord(item) && !item.next);
    return !(isLink && NOISE.test(key));
  });
  return Object.fromEntries(kept.map(([key, item]) => [key, tidied(item)]));
}

function cut(value: unknown, room: Room, depth = 0): unknown {
  if (typeof value === "string") return clip(value, room.characters);
  if (typeof value !== "object" || value === null) return value;
  if (depth >= room.depth) return "…";
  if (Array.isArray(value)) {
    const items = value.slice(0, room.items).map((item) => cut(item, room, depth + 1));
    return value.length > room.items ? [...items, `… ${value.length - room.items} more not shown`] : items;
  }
  const filled = Object.entries(value).filter(([, item]) => item !== null && item !== "");
  return Object.fromEntries(
    filled.map(([key, item]) => [
      key,
      typeof item === "string" && PAGING.test(key) ? item : cut(item, room, depth + 1),
    ]),
  );
}

/** A response cut to about `length` characters. It stays JSON where it can, and says what is left out. */
export function shorten(response: unknown, length: number): unknown {
  const whole = tidied(response);
  if (textOf(whole).length <= length) return whole;
  if (typeof whole === "string") return clip(whole, length);
  let shorter: unknown;
  for (const room of ROOMS) {
    shorter = cut(whole, room);
    if (textOf(shorter).length <= length) return shorter;
  }
  return clip(textOf(shorter), length);
}
