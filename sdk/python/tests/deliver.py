import json
import multiprocessing
import sys

from thumbwheel import Thumbwheel

project, ending, count, buffer_size = sys.argv[1:]
thumbwheel = Thumbwheel(project, buffer_size=int(buffer_size))
for number in range(int(count)):
    thumbwheel.log(input=number, output="ok")

if ending == "exit":
    sys.exit(3)
if ending == "crash":
    raise RuntimeError("the app's own fault")
if ending == "flush":
    print(json.dumps(thumbwheel.flush(50)))
if ending == "give-up":
    print(json.dumps(thumbwheel.flush(0.3)))
if ending == "fork":
    worker = multiprocessing.get_context("fork").Process(target=lambda: thumbwheel.log(input="from a worker"))
    worker.start()
    worker.join()
