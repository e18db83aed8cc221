import json
import multiprocessing
import signal
import sys

from thumbwheel import Thumbwheel, ThumbwheelError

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
if ending == "own-handler":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(7))
if ending in ("signal", "own-handler"):
    signal.raise_signal(signal.SIGTERM)
if ending == "tokens":
    try:
        print(json.dumps([thumbwheel.feedback_token("a"), thumbwheel.feedback_token("a")]))
    except ThumbwheelError as error:
        print(json.dumps([error.status]))
if ending == "give-up":
    print(json.dumps(thumbwheel.flush(0.3)))
if ending == "fork":
    worker = multiprocessing.get_context("fork").Process(target=lambda: thumbwheel.log(input="from a worker"))
    worker.start()
    worker.join()
