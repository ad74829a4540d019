// Runs after the page's modules, in a syntax that any browser reads: one that could not run them says so.
document.getElementById("unsupported").hidden = "ready" in document.body.dataset;
