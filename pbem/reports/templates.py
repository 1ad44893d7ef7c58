"""Finding, compiling and running templates: the umpire's first, then the rule set's, then the shared ones."""

import hashlib
import traceback
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import jinja2
import msgspec
from jinja2 import nodes
from jinja2.bccache import Bucket
from jinja2.exceptions import SecurityError
from jinja2.runtime import LoopContext, Macro
from jinja2.sandbox import SandboxedEnvironment

import pbem
from pbem.core.problems import Refused, error
from pbem.core.template_words import compile_in_words
from pbem.core.words import active_words
from pbem.reports.blocks import Block, Ui
from pbem.reports.filters import FILTERS

LIBRARIES = ("events.jinja", "sections.jinja")
"""Files of macros. A higher layer's file overrides single macros, and need not hold the rest."""
_PLAIN_FIELDS: dict[type, Container[str]] = {
    Block: frozenset(Block.__struct_fields__),
    Ui: frozenset(name for name in vars(Ui) if not name.startswith("_")),
    LoopContext: frozenset(("first", "last", "index", "index0")),
}


class Templates:
    def __init__(self, own: Path | None, rules: Path, shared: Path) -> None:
        self._own = own if own and own.is_dir() else None
        self._layers = {"rules": rules, "shared": shared}
        if self._own:
            self._layers = {"own": self._own} | self._layers
        self._jinja = _Sandbox(
            loader=_Layers(self._layers),
            undefined=jinja2.StrictUndefined,
            autoescape=jinja2.select_autoescape(["html"]),
            extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            optimized=False,  # Folding constants slows compiling, and these templates gain nothing by it.
            bytecode_cache=_cache(),
        )
        self._jinja.filters.update(FILTERS)
        compile_in_words(self._jinja, active_words(), untouched=self._own)
        self._macros: dict[str, dict[str, Macro]] = {}
        if self._own:
            self._compile_all(self._own)

    def render(self, name: str, **variables: object) -> str:
        with self.reporting_mistakes():
            return self._jinja.get_template(name).render(variables)

    def value(self, name: str, variable: str) -> Any:
        """What a template gives to a variable with `set`."""
        with self.reporting_mistakes():
            return getattr(self._jinja.get_template(name).module, variable, None)

    def macros(self, library: str) -> dict[str, Macro]:
        if library not in self._macros:
            found: dict[str, Macro] = {}
            for layer, folder in reversed(self._layers.items()):
                if (folder / library).is_file():
                    with self.reporting_mistakes():
                        found |= self._overrides(f"{layer}/{library}", found)
            self._macros[library] = found
        return self._macros[library]

    @contextmanager
    def reporting_mistakes(self) -> Iterator[None]:
        """Turn whatever goes wrong inside a template into a problem that names its file and line."""
        try:
            yield
        except Refused:
            raise
        except jinja2.TemplateSyntaxError as fault:
            raise _refusal(str(fault.filename), fault.lineno, str(fault.message)) from fault
        except Exception:  # noqa: BLE001
            try:
                self._jinja.handle_exception()  # Raises it again, with the templates' own line numbers.
            except Exception as fault:
                frames = traceback.extract_tb(fault.__traceback__)[::-1]
                for folders in ([self._own] if self._own else [], self._layers.values()):
                    for frame in frames:
                        if any(map(Path(frame.filename).is_relative_to, folders)):
                            raise _refusal(frame.filename, frame.lineno or 1, _explained(fault)) from fault
                raise

    def _compile_all(self, own: Path) -> None:
        """Compile the umpire's templates, to find mistakes now and not on the day that one is needed."""
        for file in sorted(own.iterdir()):
            in_use = file.suffix == ".jinja" or (self._layers["shared"] / file.name).is_file()
            if file.name in LIBRARIES:
                self.macros(file.name)
            elif in_use and file.is_file() and not file.name.startswith("."):
                with self.reporting_mistakes():
                    self._jinja.get_template(file.name)

    def _overrides(self, name: str, beneath: dict[str, Macro]) -> dict[str, Macro]:
        template = self._jinja.get_template(name)
        macros = {key: value for key, value in vars(template.module).items() if isinstance(value, Macro)}
        for key in sorted(macros.keys() & beneath.keys()):
            wanted = beneath[key].arguments
            if len(macros[key].arguments) < len(wanted):
                file = Path(str(template.filename))
                written = self._jinja.parse(_source(file)).find_all(nodes.Macro)
                line = next((macro.lineno for macro in written if macro.name == key), 1)
                raise _refusal(str(file), line, f"this macro must begin {key}({', '.join(wanted)})")
        return macros


class _Sandbox(SandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Plain data and our own methods need none of the sandbox's checks, which are slow."""
        if type(obj) is dict and attribute in obj and not hasattr(obj, attribute):
            return obj[attribute]
        if attribute in _PLAIN_FIELDS.get(type(obj), ()):
            return getattr(obj, attribute)
        return super().getattr(obj, attribute)

    def join_path(self, template: str, parent: str) -> str:
        """A shipped macro file imports from its own layer, as the umpire's file may hold few macros."""
        layer, _, name = parent.partition("/")
        return f"{layer}/{template}" if name and layer != "own" and template in LIBRARIES else template


class _Layers(jinja2.BaseLoader):
    """`report.jinja` is the topmost of that name, and `shared/report.jinja` is that layer's."""

    def __init__(self, layers: dict[str, Path]) -> None:
        self._layers = layers

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        first, *rest = pieces = jinja2.loaders.split_template_path(template) or [""]
        if first in self._layers and rest:
            files = [self._layers[first].joinpath(*rest)]
        else:
            files = [folder.joinpath(*pieces) for folder in self._layers.values()]
        for file in files:
            if file.is_file():
                return _source(file), str(file), lambda: True
        raise jinja2.TemplateNotFound(template)


class _Cache(jinja2.FileSystemBytecodeCache):
    """Compiled templates. A full disk or a damaged file only means compiling again."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _cache() -> _Cache | None:
    words = hashlib.sha256(msgspec.json.encode(active_words(), order="sorted")).hexdigest()[:16]
    try:
        return _Cache(pattern=f"pbem-{pbem.__version__}-{jinja2.__version__}-{words}-%s.cache")
    except (OSError, RuntimeError):
        return None


def _source(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as fault:
        line = fault.object.count(b"\n", 0, fault.start) + 1
        message = "This template is not in UTF-8. In your editor choose Save As, with the encoding UTF-8."
        raise Refused(error(f"{file}, line {line}", message)) from fault
    except OSError as fault:
        raise Refused(error(str(file), f"This template cannot be read: {fault.strerror}.")) from fault


def _explained(fault: Exception) -> str:
    match fault:
        case RecursionError():
            return "it calls or includes itself without end"
        case SecurityError():
            return f"templates are not allowed to do that ({str(fault).rstrip('.')})"
        case jinja2.TemplateNotFound():
            return f"there is no template called {fault.name}"
        case jinja2.UndefinedError():
            return str(fault).replace("'dict object' has no attribute", "there is nothing here called")
    return str(fault) or type(fault).__name__


def _refusal(file: str, line: int, reason: str) -> Refused:
    message = f"This template has a mistake: {reason.rstrip('.')}. Correct it, and try again."
    return Refused(error(f"{file}, line {line}", message))
