// A page with nothing on it, for tests that need only the browser itself.
export {};
