"""The presses of play by buttons. Importing these registers their routes.

A panel's ids hold all that it needs, or the number of a draft that does, so each outlives a restart.
"""

from . import character as character
from . import composing as composing
from . import desk as desk
from . import forms as forms
from . import more as more
from . import party as party
from . import staff as staff
