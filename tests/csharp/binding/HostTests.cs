using System.Collections.Generic;
using System.Linq;
using static Sandtable.Tests.Yard;

namespace Sandtable.Tests
{
    static class HostTests
    {
        static readonly Vector Home = new Vector(200, 200, 0);

        public static void ItHearsOfActorsThatComeAndGo()
        {
            var created = new List<ActorInfo>();
            var destroyed = new List<Actor>();
            var host = new Host
            {
                ActorCreated = (own, info) => created.Add(info),
                ActorDestroyed = destroyed.Add
            };
            using (Run run = Start(host: host))
            {
                Actor added = run.CreateActor("Walker", new Vector(1, 2, 3), new Vector(0, 5, 0));
                run.DestroyActor(Zoe);

                Expect.Items(created.Select(info => info.Actor), Zoe, added);
                ActorInfo zoe = created[0];
                Expect.Items(new[] { zoe.Name, zoe.Id, zoe.Archetype, zoe.Team, zoe.Graph },
                    "Zoë", "zoe", "walker", "red", "idle");
                Expect.Equal(Home, zoe.State.Position);
                Expect.Near(new Vector(1, 2, 3), created[1].State.Position);
                Expect.Near(new Vector(0, 1, 0), created[1].State.Forward);
                Expect.Items(destroyed, Zoe);
                Expect.Items(run.Actors(), added);
            }
        }

        public static void ItCanReadTheKeysOfAnActorThatIsBeingCreated()
        {
            var mottoes = new List<Value>();
            var host = new Host
            {
                ActorCreated = (own, info) => mottoes.Add(own.GetKey(info.Actor, "motto"))
            };
            using (Run run = Start(host: host))
            {
                run.Add(0, 0, new Override("motto", "Onward"));
                Expect.Items<Value>(mottoes, "", "Onward");
            }
        }

        public static void WhatItSaysOfAnActorIsTaken()
        {
            var host = new Host
            {
                ReadActor = (Actor actor, ref ActorState state) =>
                {
                    Expect.Equal(Zoe, actor);
                    state.Position += new Vector(100, 0, 0);
                    state.Forward = new Vector(0, -1, 0);
                    state.Velocity = new Vector(25, 50, 75);
                    state.Health = 42;
                    state.Move = MoveStatus.Stuck;
                }
            };
            using (Run run = Start(host: host))
            {
                run.Step(2);
                ActorState state = run.GetActor(Zoe).State;
                Expect.Near(new Vector(400, 200, 0), state.Position);
                Expect.Near(new Vector(0, -1, 0), state.Forward);
                Expect.Near(new Vector(25, 50, 75), state.Velocity);
                Expect.Equal(42, state.Health);
                Expect.Equal(MoveStatus.Stuck, state.Move);
            }
        }

        public static void ItIsToldToMoveStopFaceAndSteer()
        {
            var moves = new List<(Actor, Move)>();
            var stops = new List<Actor>();
            var turns = new List<(Actor, Vector, double)>();
            var steers = new List<(Actor, Vector, Vector)>();
            MoveStatus status = MoveStatus.Moving;
            var host = new Host
            {
                ReadActor = (Actor actor, ref ActorState state) =>
                {
                    state.Move = status;
                    state.Forward = turns.Count > 0 ? turns[0].Item2 : state.Forward;
                },
                MoveTo = (actor, move) => moves.Add((actor, move)),
                StopMoving = stops.Add,
                Face = (actor, direction, rate) => turns.Add((actor, direction, rate)),
                Steer = (actor, velocity, forward) => steers.Add((actor, velocity, forward))
            };
            using (Run run = Start("Walk", host))
            {
                run.Step();
                var wanted =
                    new Move { Goal = new Vector(900, 200, 0), Speed = 200, AllowPartial = true };
                Expect.Items(moves, (Zoe, wanted));
                Expect.Items(stops);

                run.SwapBrain(Zoe, "Walk");
                run.Step();
                Expect.Items(stops, Zoe);

                status = MoveStatus.Arrived;
                run.Step(3);
                Expect.Equal((Zoe, new Vector(0, 1, 0), 90.0), turns[0]);
                Expect.Equal(Zoe, steers[0].Item1);
                Expect.That(steers[0].Item2.X == 0 && steers[0].Item2.Y > 1,
                    "it heads for the target");
                Expect.Near(new Vector(0, 1, 0), steers[0].Item3);
            }
        }

        public static void ItsAnswersReachTheGraph()
        {
            var asked = new List<string>();
            var hit = new Hit
            {
                Actor = (Actor)3,
                Position = new Vector(25, 50, 75),
                Normal = new Vector(0, 1, 0)
            };
            var host = new Host
            {
                Overlaps = (one, other) => Note(asked, $"overlaps {one} {other}", true),
                CastRay = (from, to, radius, except) =>
                    Note(asked, $"ray {from} {to} {radius} {except}", hit),
                RandomPoint = (actor, radius, seed) =>
                    Note(asked, $"random {actor} {radius}", new Vector(50, 75, 0)),
                FloorAt = (actor, point) =>
                    Note(asked, $"floor {actor} {point}", point + new Vector(0, 0, 25)),
                PaintedValue = (layer, place) => Note(asked, $"paint {layer} {place}", 0.25),
                PathCost = (actor, from, to) => Note(asked, $"cost {actor} {from} {to}", 1200.0)
            };
            using (Run run = Start("Ask", host))
            {
                run.SetKey(Zoe, "friend", run.Add(300, 300));
                run.Add(400, 400);
                run.Step();

                Expect.Items(asked, "overlaps 1 2", "ray (100, 200, 100) (900, 200, 100) 25 1",
                    "random 1 400", "floor 1 (400, 200, 0)", "paint light (400, 200, 25)",
                    "cost 1 (200, 200, 0) (400, 200, 25)");
                Expect.That(run.IsRunning(Zoe, "Rest"), "every node succeeded");
                Expect.Equal(hit.Actor, run.GetKey(Zoe, "friend").AsActor);
                Expect.Near(hit.Position, run.GetKey(Zoe, "hit_at").AsVector);
                Expect.Near(hit.Normal * 100, run.GetKey(Zoe, "hit_normal").AsVector);
                Expect.Near(new Vector(50, 75, 0), run.GetKey(Zoe, "somewhere").AsVector);
                Expect.Near(new Vector(400, 200, 25), run.GetKey(Zoe, "best").AsVector);
            }
        }

        public static void ANullAnswerIsNoButANullQuestionAsksTheLevel()
        {
            foreach (bool answers in new[] { true, false })
            {
                var host = new Host { Overlaps = (one, other) => true };
                if (answers)
                {
                    host.CastRay = (from, to, radius, except) => null;
                }
                using (Run run = Start("Ask", host))
                {
                    run.SetKey(Zoe, "friend", run.Add(300, 300));
                    run.Step();
                    Vector wall = new Vector(600, 200, 100);
                    Expect.Near(answers ? new Vector() : wall, run.GetKey(Zoe, "hit_at").AsVector);
                }
            }
        }

        public static void ItDecidesWhatIsSeen()
        {
            foreach (bool isClear in new[] { true, false })
            {
                var asked = new List<(Vector, Vector, Actor, Actor)>();
                var host = new Host
                {
                    LineOfSight = (from, to, viewer, target) =>
                        Note(asked, (from, to, viewer, target), isClear)
                };
                using (Run run = Start(host: host))
                {
                    run.OverrideActor(Zoe, new Override("sight.range", 20),
                        new Override("sight.notice_time", 0));
                    Actor enemy = run.Add(900, 200, new Override("team.team", "Blue"));
                    run.Step();
                    Expect.Equal((200.0, 900.0, Zoe, enemy),
                        (asked[0].Item1.X, asked[0].Item2.X, asked[0].Item3, asked[0].Item4));
                    Expect.Equal(isClear,
                        run.Events().Any(seen => seen.Actor == Zoe && seen.Other == enemy));
                    Expect.Equal(isClear ? 1 : 0, run.GetKey(Zoe, "suspicion").AsFloat);
                }
            }
        }

        public static void ItDecidesWhatIsHeard()
        {
            foreach (double way in new[] { 450.0, 550, -1 })
            {
                var asked = new List<(Vector, Vector, double)>();
                var host = new Host
                {
                    SoundDistance = (from, to, most) => Note(asked, (from, to, most), way)
                };
                using (Run run = Start(host: host))
                {
                    run.OverrideActor(Zoe, new Override("hearing.keenness", 1));
                    run.MakeNoise(new Vector(300, 200, 0), 500);
                    run.Step();
                    Expect.Items(asked.Select(one => (one.Item1.X, one.Item2.X, one.Item3)),
                        (300.0, 200.0, 500.0));
                    Expect.Equal(way == 450, run.Events().Any(heard => heard.Name == "Heard"));
                }
            }
        }

        public static void ItPollsOrdersEventsAndTheLog()
        {
            using (Run run = Start("Order"))
            {
                run.OverrideActor(Zoe, new Override("sight.range", 20),
                    new Override("sight.notice_time", 0));
                Actor enemy = run.Add(500, 200, new Override("team.team", "Blue"));
                run.SetKey(Zoe, "friend", enemy);
                run.Step();

                var orders = new List<Order>();
                while (run.PollOrder(out Order next))
                {
                    orders.Add(next);
                }
                Expect.Items(orders.Select(order => order.Kind), OrderKind.Damage, OrderKind.Push,
                    OrderKind.Component, OrderKind.Door, OrderKind.Door, OrderKind.Shot);
                Expect.Equal((Zoe, enemy, 12.0),
                    (orders[0].Actor, orders[0].Target, orders[0].Amount));
                Expect.Near(new Vector(100, 300, 200), orders[1].Direction);
                Expect.Equal(("Stock", ComponentChange.Remove),
                    (orders[2].Name, orders[2].ComponentChange));
                Expect.Items(orders.GetRange(3, 2).Select(door => (door.Name, door.DoorChange)),
                    ("Gate", DoorChange.Close), ("Gate", DoorChange.Lock));
                Order shot = orders[5];
                Expect.Equal(("Sling", 7.0, 2000.0, 3000.0),
                    (shot.Name, shot.Amount, shot.Range, shot.Speed));
                Expect.That(shot.Place.Y == 200 && shot.Direction.X > 0.9,
                    "the shot goes at the enemy");

                RunEvent call = run.Events().Single(sent => sent.Name == "Appel à l’aide");
                Expect.Equal((enemy, Zoe, "助けて"), (call.Actor, call.Other, call.Payload.AsString));
                Expect.That(run.PollLog(out LogLine line), "a line is logged");
                Expect.Equal((Zoe, "Ça y est 🎯", ""), (line.Actor, line.Text, line.Code));
                Expect.That(!run.PollLog(out line), "there is no other");
            }
        }

        public static void ChangingItLaterDoesNotChangeTheRun()
        {
            int reads = 0;
            var host = new Host { ReadActor = (Actor actor, ref ActorState state) => ++reads };
            using (Run run = Start(host: host))
            {
                host.ReadActor = null;
                run.Step();
                Expect.Equal(1, reads);
            }
        }

        static TAnswer Note<T, TAnswer>(List<T> asked, T question, TAnswer answer)
        {
            asked.Add(question);
            return answer;
        }
    }
}
