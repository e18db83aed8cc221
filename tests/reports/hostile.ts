export const HOSTILE = [
  '</failure></td></details><script>document.title = "owned"</script><img src=x onerror="document.title = 1">',
  "]]> &amp; <!-- \u0001 \u001b[31mred \ud83d half an emoji \uffff",
  "```\n# heading\n````\n![pixel](http://127.0.0.1:9/p.png)\r- [link](javascript:alert(1))\n\n| a | b |\n|--|--|",
  "`code` @someone #12 **bold** http://127.0.0.1:9/auto",
];

/** Each text is in turn an answer, a question, a column and a reason. One case passes and one is unscored. */
export const hostileSuite = {
  name: "a <b> & *c*",
  cases: [
    { id: "fine", input: "Say yes", expected: "yes", said: "yes" },
    { id: "open", input: "Say anything", said: "anything" },
    ...HOSTILE.map((text, index) => ({
      id: `<i>${index}`,
      input: text,
      note: text,
      expected: "yes",
      said: text,
    })),
    { id: "lost", input: "Say nothing", expected: "yes" },
  ],
  apps: [{ name: '"bot" <u>', recorded: "said" }],
  checks: [{ name: "a|b <s>", equals: "{{ expected }}" }],
  gate: { required_cases: ["<i>2"] },
};
