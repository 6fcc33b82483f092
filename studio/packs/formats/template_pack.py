"""A pack in a game's own layout: the JSON pack's values, written through a workspace's Jinja template.

A template comes through git, so it runs in Jinja's sandbox, with limits on its time and its size. Every value that it
prints is escaped for the kind of file, so that a title cannot break out of its quotes.
"""

import json
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, cast

import jinja2
from jinja2 import nodes
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment, SecurityError
from markupsafe import Markup, escape

from studio.core.errors import Cancelled, InputError
from studio.core.watch import Watch
from studio.files.tables import escape_formula
from studio.files.text import MB, prefix_errors
from studio.packs.formats import json_pack
from studio.packs.pack import LARGEST_TEXT, Options, Output, Pack
from studio.workspace.series.templates import Template

SECONDS = 10.0  # of processor time, for a template to run
_FILE_NAME = "<template>"  # what Jinja calls a template that it was given as text


class _Blank(jinja2.Undefined):
    """The title or author of a board that has none. It prints as empty text, and Jinja's `default` replaces it."""


class _Values(dict[str, Any]):
    """A table of the JSON pack. That leaves out an empty title or author, which must not stop a template."""

    def __missing__(self, key: str) -> _Blank:
        if key in ("title", "author"):
            return _Blank()
        raise KeyError(key)


class _Strict(jinja2.StrictUndefined):
    """A name that the pack lacks. Printing it is an error, since a misspelt key must not ship as a blank."""

    @property
    def _undefined_message(self) -> str:
        if isinstance(values := self._undefined_obj, _Values) and not self._undefined_hint:
            return f'there is no "{self._undefined_name}" here. The keys are {", ".join(values)}'
        return super()._undefined_message


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})

    def __init__(self, quote: Callable[[Any], str], watch: Watch) -> None:
        # Taking the context keeps Jinja from printing a constant itself, which it would escape as HTML.
        @jinja2.pass_context
        def printed(_: Context, value: Any) -> Markup:
            if isinstance(value, Markup):  # such as the result of `tojson` or of a macro
                return value
            return Markup(quote(str(value) if isinstance(value, jinja2.Undefined) else value))

        super().__init__(autoescape=True, finalize=printed, undefined=_Strict, keep_trailing_newline=True)
        self._watch, self._deadline = watch, time.thread_time() + SECONDS
        self.policies["json.dumps_function"], self.policies["json.dumps_kwargs"] = _as_json, {}
        del self.filters["random"], self.globals["lipsum"]  # the same workspace gives the same bytes
        self.filters |= {"in time": self._in_time, "in size": _in_size}  # no template can spell these names

    def guarded(self, text: str) -> jinja2.Template:
        """Compile a template with a check on each turn of a loop and each assignment. Jinja's sandbox has neither."""

        def through(name: str, value: nodes.Expr) -> nodes.Filter:
            return nodes.Filter(value, name, [], [], None, None, lineno=value.lineno, environment=self)

        tree = self.parse(text)
        for loop in list(tree.find_all(nodes.For)):
            loop.iter = through("in time", cast(nodes.Expr, loop.iter))
        for assignment in list(tree.find_all(nodes.Assign)):
            assignment.node = through("in size", cast(nodes.Expr, assignment.node))
        return self.from_string(tree)

    @jinja2.pass_context  # so that Jinja does not run it while compiling
    def _in_time(self, _: Context, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self.check_time()
            yield item

    def check_time(self) -> None:
        self._watch.check()
        if time.thread_time() > self._deadline:
            raise SecurityError(f"the template ran for more than {SECONDS:g} s")

    def call(self, context: Context, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        self.check_time()
        return super().call(context, function, *arguments, **keywords)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" and (abs(left) > 2**64 or abs(right) > 64):
            raise SecurityError("this power is too large")
        for items, times in ((left, right), (right, left)):
            if isinstance(items, str | list | tuple) and isinstance(times, int) and len(items) * times > MB:
                raise SecurityError("this repeats a value too many times")
        return super().call_binop(context, operator, left, right)


def _in_size(value: Any) -> Any:
    """Return a value, unless a loop has doubled it until it would fill the memory."""
    if isinstance(value, int) and value.bit_length() > 4096:
        raise SecurityError("this number is too large")
    if isinstance(value, str | list | tuple) and len(value) > LARGEST_TEXT:
        raise SecurityError(f"this value passes the limit of {LARGEST_TEXT // MB} MB")
    return value


def write(pack: Pack, options: Options, watch: Watch, template: Template, extension: str) -> Output:
    values = json.loads(json_pack.write(pack, options, watch).data, object_hook=_Values)
    sandbox = _Sandbox(_QUOTING.get(extension, _in_json), watch)
    with prefix_errors(template.path):
        text = _rendered(sandbox, template, values)
        if extension == ".json":
            _check_json(text)
    return Output(text.encode(errors="replace"))


def check_syntax(template: Template) -> None:
    """Raise `InputError`, with the line, if a template is not valid Jinja."""
    with prefix_errors(template.path):
        _compiled(_Sandbox(str, Watch()), template)


def _compiled(sandbox: _Sandbox, template: Template) -> jinja2.Template:
    try:
        return sandbox.guarded(template.text)
    except jinja2.TemplateSyntaxError as error:
        raise InputError(f"line {error.lineno}: {error.message}") from None
    except (RecursionError, SyntaxError):  # Python's compiler has a limit of its own on nested loops
        raise InputError("its blocks or brackets are nested too deeply") from None


def _rendered(sandbox: _Sandbox, template: Template, values: _Values) -> str:
    compiled, parts, length = _compiled(sandbox, template), [], 0
    stream = compiled.generate(values)
    try:
        for part in stream:
            sandbox.check_time()
            parts.append(part)
            if (length := length + len(part)) > LARGEST_TEXT:
                raise SecurityError(f"the result passes the limit of {LARGEST_TEXT // MB} MB")
    except Cancelled:
        raise
    except Exception as error:  # a template can meet any of Python's errors, such as a division by zero
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == _FILE_NAME]
        cause = "a template cannot include another file" if "no loader" in str(error) else f"{error!s:.300}"
        raise InputError(f"line {lines[-1]}: {cause}" if lines else cause) from None
    return "".join(parts)


def _check_json(text: str) -> None:
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        near = " ".join(text[max(0, error.pos - 40) : error.pos + 40].split())
        raise InputError(
            f"what it writes is not JSON: {error.msg}, in line {error.lineno} of the result: {near}"
        ) from None
    except RecursionError:
        raise InputError("what it writes has brackets that are nested too deeply") from None


def _as_json(value: Any, **options: Any) -> str:
    def plain(item: Any) -> Any:
        """Convert one of Jinja's own values: a blank to empty text, and the result of `map` to a list."""
        return str(item) if isinstance(item, jinja2.Undefined) else list(item)

    return json.dumps(value, default=plain, allow_nan=False, **options)


def _in_json(value: Any) -> str:
    """Return text as it stands between double quotes, and any other value as JSON."""
    return _as_json(value)[1:-1] if isinstance(value, str) else _as_json(value)


def _in_text(value: Any) -> str:
    return value if isinstance(value, str) else _as_json(value)


def _in_markup(value: Any) -> str:
    return str(escape(_in_text(value)))


def _in_table(separator: str, value: Any) -> str:
    """Return a whole cell, in quotes if it needs them, which no spreadsheet takes for a formula."""
    text = _in_text(escape_formula(value))
    return '"{}"'.format(text.replace('"', '""')) if set(text) & {separator, ";", '"', "\n"} else text


# How a value is printed, by the extension of the file. In any other file it is printed as in JSON.
_QUOTING: dict[str, Callable[[Any], str]] = {
    ".xml": _in_markup,
    ".html": _in_markup,
    ".htm": _in_markup,
    ".svg": _in_markup,
    ".csv": partial(_in_table, ","),
    ".tsv": partial(_in_table, "\t"),
    ".txt": _in_text,
}
