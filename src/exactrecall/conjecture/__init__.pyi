from ._comparison import find_counterexample as find_counterexample
from ._oracle import Witness as Witness
from ._oracle import is_odd_by_legendre as is_odd_by_legendre
from ._results import ConjectureResult as ConjectureResult
from ._search import SearchResult as SearchResult
from ._search import search as search
