/** The forms begin with a menu_count, which gives way to any other start that is typed. */
function withOneStart(request) {
  const url = new URL(request.url, location.href);
  const starts = ["state", "trail", url.pathname.endsWith("/follow") ? "stage" : "board"];
  if (starts.some((name) => url.searchParams.has(name))) url.searchParams.delete("menu_count");
  return { ...request, url: String(url) };
}

SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#docs",
  deepLinking: true,
  tryItOutEnabled: true,
  requestInterceptor: withOneStart,
  // The validator is an outside service.
  validatorUrl: null,
});
