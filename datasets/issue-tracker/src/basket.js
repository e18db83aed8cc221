// A basket is a list of lines: { sku, pence, quantity }.

export function addLine(basket, line) {
  return [...basket, line];
}

export function basketTotal(basket) {
  return basket.reduce((sum, line) => sum + line.pence * line.quantity, 0);
}
