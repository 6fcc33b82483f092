"""The link between a page and its kernel, set to send every message at once."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Switches off Nagle's algorithm, which Jupyter leaves on.

    A kernel says that it is busy just before it answers. With the algorithm on, the answer then waits until the
    browser acknowledges that first message, which takes a network trip and may be put off for 40 ms or more.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
