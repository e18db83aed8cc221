import { isDateFormat, isPercentFormat, format as showNumber } from "numfmt";

/** The built-in number formats that change what a number means, by their ids in the standard. */
export function builtInFormat(id: number): string {
  if (id === 9 || id === 10) return "0%";
  if (id === 46) return "[h]:mm:ss";
  if ((id >= 18 && id <= 21) || id === 45 || id === 47) return "h:mm:ss";
  const isDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return isDate ? "yyyy-mm-dd" : "General";
}

/** A spreadsheet shows 15 digits, which hides the noise in a sum such as 0.1 + 0.2. */
function digitsOf(value: number): string {
  return Number(value.toPrecision(15)).toLocaleString("en-US", {
    useGrouping: false,
    maximumSignificantDigits: 15,
  });
}

const DAYS_FROM_1900_TO_1904 = 1462;

/**
 * Gives the function that writes out the numbers stored under a format. Dates come as ISO 8601, percentages and
 * zero-padded codes as shown, and any other number in full, without its rounding, grouping or currency.
 */
export function numberWriter(format: string, countsFrom1904: boolean): (stored: string) => string {
  if (/\[(h+|m+|s+)\]/i.test(format)) return (stored) => showNumber("[h]:mm:ss", Number(stored));
  if (isDateFormat(format)) {
    return (stored) => {
      const days = Number(stored);
      if (days >= 0 && days < 1) return showNumber("hh:mm:ss", days);
      const moment = showNumber("yyyy-mm-dd hh:mm:ss", days + (countsFrom1904 ? DAYS_FROM_1900_TO_1904 : 0));
      return moment.replace(" 00:00:00", "");
    };
  }
  if (isPercentFormat(format)) return (stored) => `${digitsOf(Number(stored) * 100)}%`;
  const isPadded = /^0[0\\ -]*0$/.test(format);
  return (stored) => {
    if (!/^-?\d+$/.test(stored)) return digitsOf(Number(stored));
    return isPadded ? showNumber(format, Number(stored)) : stored;
  };
}

/** Characters that XML cannot hold are stored as `_x000D_`. */
export function unescapeText(text: string): string {
  return text.replace(/_x([0-9a-f]{4})_/gi, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
}
