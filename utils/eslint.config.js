// For the pages' scripts, which run in a browser. The report's is no module.
const rules = [
  "eqeqeq", "no-cond-assign", "no-const-assign", "no-dupe-keys", "no-eval",
  "no-fallthrough", "no-redeclare", "no-undef", "no-unreachable",
  "no-unsafe-optional-chaining", "no-unused-vars", "no-var", "prefer-const",
];
const browser = [
  "addEventListener", "Blob", "clearTimeout", "document", "fetch", "FormData",
  "getComputedStyle", "getSelection", "navigator", "Option", "sessionStorage",
  "setTimeout", "URL", "URLSearchParams",
];

module.exports = [{
  languageOptions: {
    sourceType: "script",
    globals: Object.fromEntries(browser.map((name) => [name, "readonly"])),
  },
  rules: Object.fromEntries(rules.map((name) => [name, "error"])),
}, {
  files: ["**/Serve/Page/*.js"],
  languageOptions: { sourceType: "module" },
}];
