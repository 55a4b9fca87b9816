using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using static Sandtable.Tests.Yard;

namespace Sandtable.Tests
{
    /// <summary>Exceptions, the collector, threads and disposal.</summary>
    static class SafetyTests
    {
        sealed class GameException : Exception { }

        static readonly string[] HostCallbacks =
            typeof(Host).GetProperties().Select(property => property.Name).ToArray();

        public static void WhatANodeThrowsComesOutOfTheStepWithItsStack()
        {
            var results = new List<Status>();
            Node wrap = Doing(call => results.Add(call.TickChild(0)));
            Node work = Doing(call => StumbleIf(call.Tick == 0));
            using (Run run = Start("Work", setup: Binding(work, wrap)))
            {
                string stack = Expect.Throws<GameException>(run.Step).StackTrace;
                Expect.That(stack.Contains(nameof(StumbleIf)), "the stack shows the thrower");
                run.Step();
                Expect.Items(results, Status.Failure, Status.Running);
                Expect.Equal(2, run.Tick);
            }
        }

        public static void WhatStartAndStopThrowComesOutOfTheCallThatLedToThem()
        {
            Node work = Doing(call => { });
            work.Start = work.Stop = call => StumbleIf(true);
            using (Run run = Start("Work", setup: Binding(work)))
            {
                Expect.Throws<GameException>(run.Step);
                Expect.Throws<GameException>(() => run.SwapBrain(Zoe, "Work"));
                Expect.Throws<GameException>(run.Step);
                Expect.Throws<GameException>(() => run.DestroyActor(Zoe));
                run.Step();
            }
        }

        public static void WhatEachHostCallbackThrowsComesOut()
        {
            foreach (string name in HostCallbacks)
            {
                Expect.Throws<GameException>(() =>
                {
                    using (Run run = StartBusyYard(HostThat(called => StumbleIf(called == name))))
                    {
                        run.Step(2);
                        run.SwapBrain(Zoe, "Idle");
                        run.Step();
                        run.DestroyActor(Zoe);
                    }
                });
            }
        }

        public static void ACallbackCanReadTheRunButNotChangeOrEndIt()
        {
            Run run = null;
            var names = new List<string>();
            var host =
                new Host { ReadActor = (Actor actor, ref ActorState state) => StumbleIf(true) };
            Node work = Doing(call =>
            {
                // Neither may take the exception that is waiting for the step to end.
                Expect.Refused(ErrorCode.Busy, run.Step);
                Expect.Refused(ErrorCode.Busy, run.Dispose);
                names.Add(run.GetActor(call.Actor).Name);
            });
            using (run = Start("Work", host, Binding(work)))
            {
                Expect.Throws<GameException>(run.Step);
                Expect.Items(names, "Zoë");
            }
        }

        public static void CollectionsBetweenAndDuringStepsChangeNothing()
        {
            Func<Action, ulong> hashWith = collect =>
            {
                using (Run run = StartBusyYard(HostThat(called => collect())))
                {
                    for (int tick = 0; tick < 5; ++tick)
                    {
                        collect();
                        run.Step();
                    }
                    return run.Hash();
                }
            };
            Expect.Equal(hashWith(() => { }), hashWith(Collect));
        }

        public static void AStepMakesNoGarbage()
        {
            Node work = Doing(call => AddSizeToState(call));
            work.StateSize = sizeof(int);
            var path = new List<Waypoint>();
            var called = new HashSet<string>();
            using (Run run = StartBusyYard(HostThat(name => called.Add(name)), Binding(work)))
            {
                Actor worker = run.Add(0, 0, new Override("brain.graph", "Work"));
                long garbage = 0;
                for (int round = 0; round < 2; ++round)
                {
                    called.Clear();
                    long before = GC.GetAllocatedBytesForCurrentThread();
                    for (int tick = 0; tick < 30; ++tick)
                    {
                        run.SwapBrain(Zoe, tick % 2 == 0 ? "Walk" : "Idle");
                        run.MakeNoise(new Vector(200, 200, 0), 900);
                        run.Step();
                        run.PollEvent(out RunEvent happened);
                        run.PollOrder(out Order order);
                        run.IsRunning(worker, run.GetActor(worker).Graph);
                        run.SetKey(worker, "motto", run.GetKey(worker, "motto"));
                        run.FindPath(worker, new Vector(200, 200, 0),
                            new Move { Goal = new Vector(900, 200, 0) }, path);
                    }
                    garbage = GC.GetAllocatedBytesForCurrentThread() - before;
                    Expect.That(round > 0 || garbage > 0,
                        "the meter notices the first round's caches");
                }
                Expect.Equal(0, garbage);
                Expect.Items(HostCallbacks.Except(called),
                    nameof(Host.ActorCreated), nameof(Host.ActorDestroyed));
            }
        }

        public static void ResultsDoNotDependOnParallelFor()
        {
            int batches = 0;
            ulong alone = HashOfACrowd(null);
            Expect.Equal(alone, HashOfACrowd((count, task) =>
            {
                ++batches;
                Parallel.For(0, count, task);
            }));
            Expect.That(batches > 0, "it was used");
        }

        public static void AParallelForThatIsWrongLosesNoWork()
        {
            ulong alone = HashOfACrowd(null);
            var late = new List<Task>();
            Expect.Equal(alone, HashOfACrowd((count, task) => task(0)));
            Expect.Equal(alone, HashOfACrowd((count, task) =>
                late.Add(Task.Run(() => Parallel.For(0, count, task)))));
            Task.WaitAll(late.ToArray());
            Expect.Throws<GameException>(() => HashOfACrowd((count, task) => StumbleIf(true)));
        }

        public static void WhatIsThrownOnAnotherThreadComesOutOfTheStep()
        {
            Thread own = Thread.CurrentThread;
            Expect.Throws<GameException>(() => HashOfACrowd(
                (count, task) =>
                {
                    var other = new Thread(() => Enumerable.Range(0, count).ToList().ForEach(task));
                    other.Start();
                    other.Join();
                },
                () => StumbleIf(Thread.CurrentThread != own)));
        }

        public static void WhatIsDisposedOfIsRefused()
        {
            Bundle bundle = Bundle.Open(Export);
            Run run = Run.Hosted(bundle, new Setup { AllowStandIns = true });
            bundle.Dispose();
            bundle.Dispose();
            run.Step();
            Expect.Throws<ObjectDisposedException>(() => bundle.Get("/format"));
            Expect.Throws<ObjectDisposedException>(() => Run.Hosted(bundle));
            Expect.Throws<ObjectDisposedException>(() => run.Reload(bundle));
            run.Dispose();
            run.Dispose();
            Expect.Throws<ObjectDisposedException>(run.Step);
            Expect.Throws<ObjectDisposedException>(() => run.GetKey(Zoe, "motto"));
        }

        public static void ARunThatEndsOrFailsToStartLetsGoOfTheGame()
        {
            var games = new List<WeakReference>();
            // Mono scans stacks conservatively, so this is done on one that is then gone.
            var thread = new Thread(() =>
            {
                foreach (bool fails in new[] { false, true })
                {
                    var game = new List<ActorInfo>();
                    games.Add(new WeakReference(game));
                    var host = new Host { ActorCreated = (run, info) => game.Add(info) };
                    host.ActorCreated += (run, info) => StumbleIf(fails);
                    try
                    {
                        Start(host: host).Dispose();
                    }
                    catch (GameException) when (fails) { }
                }
            });
            thread.Start();
            thread.Join();
            Collect();
            Expect.Items(games.Select(game => game.IsAlive), false, false);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        static void StumbleIf(bool stumbles)
        {
            if (stumbles)
            {
                throw new GameException();
            }
        }

        static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }

        static ulong HashOfACrowd(Action<int, Action<int>> parallelFor, Action onTick = null)
        {
            Node work = Doing(call =>
            {
                onTick?.Invoke();
                AddSizeToState(call);
            });
            work.StateSize = sizeof(int);
            Setup setup = Binding(work);
            setup.ParallelFor = parallelFor;
            using (Run run = Start(setup: setup))
            {
                for (int index = 0; index < 1000; ++index)
                {
                    run.Add(index, 0, new Override("brain.graph", "Work"));
                }
                run.Step(5);
                return run.Hash();
            }
        }

        /// <summary>A run whose actors lead to every callback of the host.</summary>
        static Run StartBusyYard(Host host, Setup setup = null)
        {
            Run run = Start("Walk", host, setup);
            try
            {
                run.Add(300, 200, new Override("brain.graph", "Ask"), new Override("friend", Zoe),
                    new Override("sight.range", 20), new Override("hearing.keenness", 1));
                run.Add(500, 200, new Override("brain.graph", "Walk"),
                    new Override("team.team", "Blue"));
                run.Add(200, 400, new Override("brain.graph", "Fidget"));
                run.MakeNoise(new Vector(200, 200, 0), 900);
                return run;
            }
            catch
            {
                run.Dispose();
                throw;
            }
        }

        /// <summary>
        /// Its answers fail Ask at its last node, so that it asks again on each tick.
        /// </summary>
        static Host HostThat(Action<string> notice) => new Host
        {
            ActorCreated = (run, info) => notice(nameof(Host.ActorCreated)),
            ActorDestroyed = actor => notice(nameof(Host.ActorDestroyed)),
            ReadActor = (Actor actor, ref ActorState state) => notice(nameof(Host.ReadActor)),
            MoveTo = (actor, move) => notice(nameof(Host.MoveTo)),
            StopMoving = actor => notice(nameof(Host.StopMoving)),
            Face = (actor, direction, rate) => notice(nameof(Host.Face)),
            Steer = (actor, velocity, forward) => notice(nameof(Host.Steer)),
            LineOfSight = (from, to, viewer, target) =>
                Answer(notice, nameof(Host.LineOfSight), true),
            SoundDistance = (from, to, most) => Answer(notice, nameof(Host.SoundDistance), 1.0),
            PathCost = (actor, from, to) => Answer(notice, nameof(Host.PathCost), -1.0),
            FloorAt = (actor, point) => Answer(notice, nameof(Host.FloorAt), point),
            RandomPoint = (actor, radius, seed) =>
                Answer(notice, nameof(Host.RandomPoint), new Vector(seed % 100, 0, 0)),
            PaintedValue = (layer, place) => Answer(notice, nameof(Host.PaintedValue), 0.25),
            CastRay = (from, to, radius, except) =>
                Answer(notice, nameof(Host.CastRay), new Hit { Actor = Zoe }),
            Overlaps = (one, other) => Answer(notice, nameof(Host.Overlaps), true)
        };

        static T Answer<T>(Action<string> notice, string name, T answer)
        {
            notice(name);
            return answer;
        }
    }
}
