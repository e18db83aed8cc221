export function formatPrice(pence) {
  return `£${pence / 100}`;
}

export function receiptLine({ sku, pence, quantity }) {
  return `${quantity} × ${sku} ${formatPrice(pence * quantity)}`;
}
