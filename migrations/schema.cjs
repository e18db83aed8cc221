// CommonJS, as only there can a module's exports be worked out at run time.
module.exports = require("./tables.ts").tablesFor(process.env.THUMBWHEEL_DIALECT);
