"""The routes. Each checks the shape of its request, and hands a job to a worker."""

import io
import json
import mimetypes
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import Flask, Response, abort, jsonify, request, send_file
from pydantic import BaseModel

from tracer.authoring.options import Settings
from tracer.core.errors import InputError
from tracer.core.resources import TEMPLATES
from tracer.problem.validation import validated
from tracer.web import exams, jobs
from tracer.web.form import field_at
from tracer.web.guards import guard
from tracer.web.page import render_page
from tracer.web.workers import Workers

Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class Limits:
    request_bytes: int = 2_000_000
    edit_seconds: float = 10
    download_seconds: float = 60
    exam_seconds: float = 180


class _Sent(Settings):
    form: dict[str, str]


class _Answered(_Sent):
    answers: dict[str, str]
    hint: bool = False


def create_app(port: int, workers: Workers, limits: Limits) -> Flask:
    app = Flask(__name__, template_folder=TEMPLATES / "web", static_folder=TEMPLATES / "web" / "static")
    app.jinja_options = {"autoescape": True, "trim_blocks": True}
    app.config["MAX_CONTENT_LENGTH"] = limits.request_bytes
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it down as plain text, which browsers won't run
    guard(app, port)

    def answer(job: Callable[..., object], *arguments: Any, seconds: float = limits.edit_seconds) -> Response:
        result, notes = workers.run(seconds, job, *arguments)
        if not isinstance(result, jobs.Download):
            return jsonify({**result, "notes": notes})
        response = send_file(io.BytesIO(result.content), as_attachment=True, download_name=result.name)
        response.headers["Tracer-Notes"] = json.dumps(notes)
        return response

    @app.get("/")
    def page() -> str:
        return render_page(limits.request_bytes)

    @app.post("/example")
    def example() -> Response:
        return answer(jobs.example, request.args["name"])

    @app.post("/upload")
    def upload() -> Response:
        return answer(jobs.upload, request.args["name"], request.get_data(), request.args.get("encoding") or None)

    @app.post("/walkthrough")
    def walkthrough() -> Response:
        return answer(jobs.walkthrough, _body(_Sent).form)

    @app.post("/download/<name>")
    def download(name: str) -> Response:
        if name not in jobs.DOWNLOADS:
            abort(404)
        return answer(jobs.download, name, _body(_Sent).form, seconds=limits.download_seconds)

    @app.post("/question")
    def question() -> Response:
        return answer(jobs.question, _body(_Sent).form)

    @app.post("/check")
    def check() -> Response:
        sent = _body(_Answered)
        return answer(jobs.check, sent.form, sent.answers, sent.hint)

    @app.post("/exam")
    def exam() -> Response:
        return answer(exams.zipped_exam, _body(exams.ExamForm), seconds=limits.exam_seconds)

    @app.errorhandler(InputError)
    def bad_input(error: InputError) -> Response:
        """Half-typed input is routine, and browsers log every 4xx as an error, so this is an ordinary answer."""
        return jsonify(error={"field": field_at(error), "place": error.place, "fault": error.fault})

    return app


def _body(model: type[Model]) -> Model:
    try:
        return validated(model, request.get_json())
    except RecursionError:
        abort(400)
