"""Keeps other sites out: neither a form of theirs, nor a name of theirs that resolves to this computer, gets in."""

from flask import Flask, Response, abort, request

# The walkthrough is shown from a blob, which inherits this policy. It has its script, styles and fonts inline.
_POLICY = (
    "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; font-src data:; "
    "img-src 'self' data:; connect-src 'self'; frame-src blob:; frame-ancestors 'self'; base-uri 'none'; "
    "form-action 'none'"
)


def guard(app: Flask, port: int) -> None:
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
    origins = {None, *(f"http://{host}" for host in hosts)}

    @app.before_request
    def refuse_strangers() -> None:
        if request.headers.get("Host", "").lower() not in hosts or request.headers.get("Origin") not in origins:
            abort(403, f"tracer answers only its own page, at http://127.0.0.1:{port}/.")

    @app.after_request
    def confine(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = _POLICY
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response
