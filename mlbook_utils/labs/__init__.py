"""Labs and playgrounds: figures that a reader works, in a notebook and on the site.

`__init__.pyi` lists the names. Each is imported when it is first used, so that a
playground runs in a browser, where there is no matplotlib and no IPython.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
