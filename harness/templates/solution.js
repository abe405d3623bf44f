const tokens = require("fs").readFileSync(0, "utf8").split(/\s+/).filter(Boolean);
const out = [];

// This counts the tokens. Read yours with `const n = Number(tokens[0]);`.
out.push(tokens.length);

console.log(out.join("\n"));
