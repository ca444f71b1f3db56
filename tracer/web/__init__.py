"""The web page: a form over the same problems, marking and exams that the commands use."""

HOST, USUAL_PORT = "127.0.0.1", 8765
USUAL_ADDRESS = f"http://{HOST}:{USUAL_PORT}/"
