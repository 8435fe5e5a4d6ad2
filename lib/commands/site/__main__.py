"""Build the lessons as a static site, with sliders that work from any host or a plain folder."""

import argparse
from pathlib import Path


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="beat-the-baseline-site", description=__doc__)
    parser.add_argument("folder", nargs="?", default="site", type=Path, help="default: site")
    folder = parser.parse_args(arguments).folder.expanduser()
    # Imported late, so that --help is quick.
    from lib.commands.site.build import build

    try:
        build(folder)
    except OSError as error:
        parser.error(f'cannot write "{error.filename}": {error.strerror}. Choose another folder.')
    except ValueError as error:
        parser.error("\n".join([str(error), *getattr(error, "__notes__", [])]))
    print(f"Open {(folder / 'index.html').absolute().as_uri()}")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
