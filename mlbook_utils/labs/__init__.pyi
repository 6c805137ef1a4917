from .controls import Choice as Choice
from .controls import Slider as Slider
from .controls import Toggle as Toggle
from .own_function import OwnFunction as OwnFunction
from .playgrounds import playground as playground
from .points import Points as Points
from .showing import figure as figure
from .showing import lab as lab
