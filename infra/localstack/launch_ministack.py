"""Runs MiniStack in a process group of its own, so that one signal ends it and its functions."""

import os
import socketserver
import threading
from contextvars import ContextVar
from typing import Any

from ministack.app import main
from ministack.services import apigateway, lambda_svc

INSTANCES_PER_FUNCTION = 8

invoke = lambda_svc._execute_function_provided_warm
instances: dict[str, threading.Semaphore] = {}


def invoke_in_turn(function: dict[str, Any], event: Any, request_id: str) -> dict[str, Any]:
    """MiniStack starts a process for every request in flight, and a few hundred starve its one-threaded table."""
    name = function["config"]["FunctionName"]
    with instances.setdefault(name, threading.Semaphore(INSTANCES_PER_FUNCTION)):
        return invoke(function, event, request_id)


handle_websocket, invoke_route = apigateway.handle_websocket, apigateway._invoke_ws_lambda
subprotocol: ContextVar[str | None] = ContextVar("subprotocol", default=None)


async def invoke_route_noting_subprotocol(*args: Any, **options: Any) -> dict[str, Any] | None:
    answer = await invoke_route(*args, **options)
    subprotocol.set(((answer or {}).get("headers") or {}).get("Sec-WebSocket-Protocol"))
    return answer


async def handle_websocket_with_subprotocol(scope: Any, receive: Any, send: Any, *args: Any, **options: Any) -> None:
    """API Gateway agrees to the subprotocol that `$connect` returns. MiniStack drops it, and STOMP clients hang up."""

    async def send_agreeing(message: dict[str, Any]) -> None:
        await send({**message, "subprotocol": subprotocol.get()} if message["type"] == "websocket.accept" else message)

    await handle_websocket(scope, receive, send_agreeing, *args, **options)


os.setsid()
apigateway.handle_websocket = handle_websocket_with_subprotocol
apigateway._invoke_ws_lambda = invoke_route_noting_subprotocol
lambda_svc._execute_function_provided_warm = invoke_in_turn
# Nagle's algorithm would add 40 ms to every invocation.
socketserver.StreamRequestHandler.disable_nagle_algorithm = True
main()
