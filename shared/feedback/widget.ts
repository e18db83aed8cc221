/** Where the server gives the script of `<thumbwheel-feedback>`. Users' pages name it. */
export const WIDGET_PATH = "/feedback.js";
