export default (item, context) => {
  context.step({ kind: "other", name: "add", input: item.input, output: 4 });
  return { total: 4 };
};
