"""Reading a photo fills a core and a few hundred megabytes, so the whole server reads one at a time."""

import threading

ONE_PHOTO_AT_A_TIME = threading.Lock()
