"""Requests to the server, without a page."""

import http.client
import json


def send(studio, path, body=None, headers=None):
    connection = http.client.HTTPConnection("127.0.0.1", studio.port, timeout=60)
    connection.request("GET" if body is None else "POST", path, body, headers or {})
    response = connection.getresponse()
    return response.status, response.read(), response.headers


def api(studio, route, body=None, headers=None):
    return send(studio, f"/{studio.token}/api/{route}", json.dumps(body or {}), headers)


def loop_of(flame, side, frames):
    reel = {"flames": [flame], "play": 1, "width": side, "height": side, "seconds": frames / 30, "fps": 30}
    return {"key": "loop", "reel": reel}
