// For the report's page, whose script runs in a browser and is no module.
const rules = [
  "eqeqeq", "no-cond-assign", "no-const-assign", "no-dupe-keys", "no-eval",
  "no-fallthrough", "no-redeclare", "no-undef", "no-unreachable",
  "no-unsafe-optional-chaining", "no-unused-vars", "no-var", "prefer-const",
];
const browser = ["document", "FormData", "getSelection", "navigator", "Option"];

module.exports = [{
  languageOptions: {
    sourceType: "script",
    globals: Object.fromEntries(browser.map((name) => [name, "readonly"])),
  },
  rules: Object.fromEntries(rules.map((name) => [name, "error"])),
}];
