"""Usage: faiss-peer.py flat|binary WIDTH ROWS QUERIES

Prints the milliseconds that FAISS's exact index takes for each query's top 10, as JSON.
The files hold rows of WIDTH float16s, or of WIDTH bits.
"""

import json
import sys
import time

import faiss
import numpy

kind, width, rows, queries = sys.argv[1], int(sys.argv[2]), *sys.argv[3:]


def read(path):
    if kind == "flat":
        return numpy.fromfile(path, numpy.float16).reshape(-1, width).astype(numpy.float32)
    return numpy.fromfile(path, numpy.uint8).reshape(-1, width // 8)


def milliseconds(query):
    start = time.perf_counter()
    index.search(query[None], 10)
    return 1000 * (time.perf_counter() - start)


index = (faiss.IndexFlatIP if kind == "flat" else faiss.IndexBinaryFlat)(width)
index.add(read(rows))
print(json.dumps([milliseconds(query) for query in read(queries)]))
