import { expect, test } from "vitest";
import { Masker } from "../../server/logs/masking/masker.ts";

const mask = (text) => new Masker().text(text);
// Put together here, so that no scanner takes this file for a leak.
const key = (...parts) => parts.join("");

test.each([
  ["Write to jane.doe+shop@mail.example.co.uk.", "Write to [email]."],
  ["<müller@example.de>, 'bob@example.com'", "<[email]>, '[email 2]'"],
  ["Ann@Example.com is ann@example.com", "[email] is [email]"],
  ["+44 20 7946 0958 or +1 (415) 555-0132.", "[phone] or [phone 2]."],
  ["(415) 555-0132, 415-555-0132, 415.555.0132, 415 555 0132", "[phone], [phone], [phone], [phone]"],
  ["+14155550132 and 1-800-555-0199", "[phone] and [phone 2]"],
  ["020 7946 0958; 07700 900123; 01 23 45 67 89", "[phone]; [phone 2]; [phone 3]"],
  ["Call me on 4155550132. My phone is 555-0132", "Call me on [phone]. My phone is [phone 2]"],
  ["4111 1111 1111 1111, 4111-1111-1111-1111, 4111111111111111.", "[card], [card], [card]."],
  ["3782 822463 10005 or 1234 5678 9012 3456", "[card] or [card 2]"],
  [key("Use sk-", "proj-abcDEF1234567890abcdef."), "Use [key]."],
  [key("sk-", "abcdefghijklmnopqrstuvwxyz"), "[key]"],
  [key("ghp_", "a1".repeat(18), " AKIA", "IOSFODNN7EXAMPLE"), "[key] [key 2]"],
  [key("Authorization: Bearer ", "abc123def456ghi789."), "Authorization: Bearer [key]."],
  ['{"api_key": "a1b2c3d4e5"}, password is hunter22.', '{"api_key": "[key]"}, password is [key 2].'],
  ["postgres://ann:s3cret@db.example.com/shop", "postgres://ann:[key]@db.example.com/shop"],
  [key("-----BEGIN RSA ", "PRIVATE KEY-----\nMIIB\n-----END RSA PRIVATE KEY----- ok"), "[key] ok"],
])("masks %s", (text, masked) => {
  expect(mask(text)).toBe(masked);
  expect(mask(masked)).toBe(masked);
});

test.each([
  "49 - 97, 1234567 - 7654321, 100 - 200 - 3000 and 123456789012 * 2",
  "3.14159265358979323 and 0.0123456789 and 1,234,567,890",
  "On 2024-12-26 10:30 or 01.02.2024 10:30, call me on 2024-12-26",
  "In 2019 2020 2021 2022, order 4111111111111112, at 1735200000000",
  "192.168.100.1, version 10.2.3456 and react@19.3.0",
  "My password is forgotten, so ask-the-helpdesk about risk-based-authentication",
  "123e4567-e89b-12d3-a456-426614174000",
])("leaves %s", (text) => {
  expect(mask(text)).toBe(text);
});

test("masks JSON by its values, its numbers and the names of its fields", () => {
  const masker = new Masker();
  const order = {
    "ann@example.com": [4111111111111111, 12],
    phone: "4155550132",
    apiKey: "plainwords",
    tokens: 100000,
  };
  expect(masker.value(order)).toEqual({
    "[email]": ["[card]", 12],
    phone: "[phone]",
    apiKey: "[key]",
    tokens: 100000,
  });
  expect(masker.counts).toEqual({ email: 1, card: 1, phone: 1, key: 1 });
});

test.each(["a", "1", "1 ", "a@", "a.", "eyJ-", "token=", "+1"])("gets through a long run of %j", (unit) => {
  expect(mask(`${unit.repeat(50_000)}, ann@example.com`).slice(-9)).toBe(", [email]");
});
