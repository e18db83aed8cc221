const RATES = { standard: 395, express: 795 };

// The cost of shipping, in pence.
export function shippingCost(method) {
  return RATES[method];
}
