"""HTTP: the app, its middleware and its routes. A route parses, calls one action or query, and answers."""
