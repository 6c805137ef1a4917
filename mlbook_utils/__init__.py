"""The tested helpers behind the book.

`__init__.pyi` lists the names. Each is imported when it is first used, so that pandas
and scikit-learn load only for the helpers that need them.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
