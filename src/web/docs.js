// Starts the API browser at /docs.

/** @type {(options: object) => void} */
const showApi = Reflect.get(window, "SwaggerUIBundle");

// The validator badge would be a request to another site.
showApi({ url: "openapi.yaml", dom_id: "#api", validatorUrl: null, tryItOutEnabled: true, deepLinking: true });
