/** The forms begin with a menu_count, which gives way to any other start that is typed. */
function withOneStart(request) {
  const url = new URL(request.url, location.href);
  const starts = ["state", "trail", url.pathname.endsWith("/follow") ? "stage" : "board"];
  if (starts.some((name) => url.searchParams.has(name))) url.searchParams.delete("menu_count");
  return { ...request, url: String(url) };
}

const home = new URL("..", document.currentScript.src).href;
const DOCUMENT = `${home}openapi.json`;

/** The forms call the service that served this page, since the page's policy allows no other. */
function withThisServer(response) {
  if (response.url !== DOCUMENT || !response.ok) return response;
  const servers = [{ url: home.slice(0, -1) }];
  return { ...response, text: JSON.stringify({ ...JSON.parse(response.text), servers }) };
}

SwaggerUIBundle({
  url: DOCUMENT,
  dom_id: "#docs",
  deepLinking: true,
  tryItOutEnabled: true,
  requestInterceptor: withOneStart,
  responseInterceptor: withThisServer,
  // The validator is an outside service.
  validatorUrl: null,
});
