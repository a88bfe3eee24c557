const root = /** @type {HTMLElement} */ (document.getElementById("api"));
const base = new URL(root.dataset.base ?? "./", location.href);

// The server is named from this page's address, which is right behind any proxy.
const spec = await (await fetch(new URL("openapi.json", base))).json();
spec.servers = [{ url: base.href.replace(/\/$/, "") }];

/** @type {any} */ (window).SwaggerUIBundle({
  spec,
  domNode: root,
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
  // Colouring makes an element of every number, which freezes the tab on a long answer.
  syntaxHighlight: false,
});
