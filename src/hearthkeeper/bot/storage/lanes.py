"""Connections that do their work in threads, so that no use case ever runs on the event loop."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, LifoQueue
from typing import Any, Protocol, TypeVar

from sqlalchemy import URL, Connection

from .engines import make_engine, make_sqlite_engine
from .urls import is_sqlite

T = TypeVar("T")
Work = Callable[[Connection], T]
BATCH_SECONDS = 0.02


class Lane(Protocol):
    def run(self, work: Work[T]) -> T:
        """Whatever the work has not committed is rolled back."""

    def close(self) -> None: ...


class _SqliteLane:
    def __init__(self, url: URL) -> None:
        self._engine = make_sqlite_engine(url)
        self._connection: Connection | None = None

    def run(self, work: Work[T]) -> T:
        connection = self._connection = self._connection or self._engine.connect()
        try:
            return work(connection)
        finally:
            if connection.invalidated:
                self.close()
            elif driver_of(connection).in_transaction:
                driver_of(connection).rollback()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        self._engine.dispose()


class _PostgresLane:
    """asyncpg needs an event loop, so each lane has a small one of its own."""

    def __init__(self, url: URL) -> None:
        self._engine, self._loop = make_engine(url), asyncio.new_event_loop()

    def run(self, work: Work[T]) -> T:
        async def connected() -> T:
            async with self._engine.connect() as connection:
                return await connection.run_sync(work)

        return self._loop.run_until_complete(connected())

    def close(self) -> None:
        self._loop.run_until_complete(self._engine.dispose())
        self._loop.close()


def driver_of(connection: Connection) -> sqlite3.Connection:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


class Lanes:
    """Up to `most` at once, each opened when first needed."""

    def __init__(self, url: URL, most: int, name: str) -> None:
        self._url, self._threads = url, ThreadPoolExecutor(most, f"hearthkeeper-{name}")
        self._idle: LifoQueue[Lane] = LifoQueue()

    def run(self, work: Work[T]) -> "asyncio.Future[T]":
        return asyncio.get_running_loop().run_in_executor(self._threads, self._run, work)

    def _run(self, work: Work[T]) -> T:
        try:
            lane = self._idle.get_nowait()
        except Empty:
            lane = _SqliteLane(self._url) if is_sqlite(self._url) else _PostgresLane(self._url)
        try:
            return lane.run(work)
        finally:
            self._idle.put(lane)

    async def close(self) -> None:
        def close_idle() -> None:
            with suppress(Empty):
                while True:
                    self._idle.get_nowait().close()

        await asyncio.to_thread(close_idle)


_Job = tuple[Work[Any], "asyncio.Future[Any]", bool]  # and whether it needs a transaction
_Done = list[tuple[_Job, Any, BaseException | None]]


class GroupCommit:
    """SQLite's one writer. Whatever has queued up shares a commit, each in a savepoint of its own.

    Nobody is answered before that commit, and work that fails is rolled back alone.
    """

    def __init__(self, url: URL) -> None:
        self.lanes = Lanes(url, 1, "writer")
        self._queue: deque[_Job] = deque()
        self._running = False

    def run(self, work: Work[T], in_transaction: bool = True) -> "asyncio.Future[T]":
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append((work, answer, in_transaction))
        if not self._running:
            self._start()
        return answer

    def _start(self) -> None:
        self._running = True
        self.lanes.run(self._batch).add_done_callback(self._answer)

    def _answer(self, batch: "asyncio.Future[_Done]") -> None:
        if batch.cancelled():
            return
        failure = batch.exception()  # no connection or no lock, which fails all that waited alike
        done = (
            [(self._queue.popleft(), None, failure) for _ in range(len(self._queue))]
            if failure
            else batch.result()
        )
        self._running = False
        if self._queue:
            self._start()
        for (_, answer, _), result, error in done:
            if not answer.done():
                answer.set_exception(error) if error else answer.set_result(result)

    def _batch(self, connection: Connection) -> _Done:
        if not self._queue[0][2]:
            return [_attempt(connection, self._queue.popleft())]
        driver, done = driver_of(connection), _Done()
        driver.execute("BEGIN IMMEDIATE")
        until = time.perf_counter() + BATCH_SECONDS
        try:
            while not done or (self._queue and self._queue[0][2] and time.perf_counter() < until):
                if done:
                    driver.execute("SAVEPOINT job")
                done.append(_attempt(connection, self._queue.popleft()))
                if done[-1][2] and len(done) == 1:
                    return done  # the lane rolls back
                if done[-1][2]:
                    driver.execute("ROLLBACK TO job")
            driver.execute("COMMIT")
        except sqlite3.Error as error:  # the whole transaction is lost, so each has one more try alone
            driver.rollback()
            return (
                [(done[0][0], None, error)]
                if len(done) == 1
                else [_alone(connection, job) for job, _, _ in done]
            )
        return done


def _attempt(connection: Connection, job: _Job) -> tuple[_Job, Any, BaseException | None]:
    try:
        return job, job[0](connection), None
    except Exception as error:
        return job, None, error


def _alone(connection: Connection, job: _Job) -> tuple[_Job, Any, BaseException | None]:
    driver = driver_of(connection)
    try:
        driver.execute("BEGIN IMMEDIATE")
        result = job[0](connection)
        driver.execute("COMMIT")
    except Exception as error:
        driver.rollback()
        return job, None, error
    return job, result, None
