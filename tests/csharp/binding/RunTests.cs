using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using static Sandtable.Tests.Yard;

namespace Sandtable.Tests
{
    static class RunTests
    {
        public static void TheVersionIsThatOfTheCommandLine()
        {
            string version = SandtableLibrary.Version;
            Expect.That(version != "" && OutputOf("sandtable", "--version").Contains(version),
                version + " is printed");
        }

        public static void ABundleIsReadByPointer()
        {
            File.Copy(Export, "дворик.json", true);
            using (Bundle bundle = Bundle.Open("дворик.json"))
            {
                Expect.Equal<Value>(2, bundle.Get("/levels"));
                Expect.Equal<Value>(12.0, bundle.Get("/levels/1/cells/width"));
                Expect.Equal<Value>("Zoë", bundle.Get("/levels/1/actors/0/name"));
                Expect.Equal(new Vector(200, 200, 0),
                    bundle.GetPoint("/levels/1/actors/0/position"));
                Expect.Refused(ErrorCode.NotFound, () => bundle.Get("/levels/2"));
            }
        }

        public static void ADamagedBundleIsRefusedWithItsPath()
        {
            SandtableException error = Expect.Refused(ErrorCode.Bundle,
                () => Edited("\"tick_rate\":10", "\"tick_rate\":0"));
            Expect.Equal("/tick_rate", error.Path);
            Expect.That(error.Message.Contains(error.Path), "the message has it too");
            Expect.Refused(ErrorCode.Bundle, () => Bundle.Parse(new byte[0]));
            Expect.Equal("",
                Expect.Refused(ErrorCode.File, () => Bundle.Open("nowhere.json")).Path);
        }

        public static void TheSetupChoosesTheLevelAndTheSeed()
        {
            using (Bundle bundle = Bundle.Open(Export))
            using (Run placed = Run.Hosted(bundle, new Setup { AllowStandIns = true }))
            using (Run seeded =
                Run.Hosted(bundle, new Setup { AllowStandIns = true, Seed = 1UL << 63 }))
            using (Run bare = Run.Hosted(bundle, new Setup { AllowStandIns = true, Level = "" }))
            {
                Expect.Equal(("yard", 10, Zoe),
                    (placed.Level, placed.TickRate, placed.FindActor("Zoë")));
                Expect.That(placed.Hash() != seeded.Hash(), "the seed counts");
                Expect.Equal(("", 0), (bare.Level, bare.Actors().Count()));
                Expect.Refused(ErrorCode.NotFound,
                    () => Run.Hosted(bundle, new Setup { Level = "Attic" }));
            }
        }

        public static void KeysOfEveryScopeAndFieldsAreReadAndWritten()
        {
            using (Run run = Start("Nested"))
            {
                run.Step();
                Actor other = run.Add(0, 0);
                string motto = string.Concat(Enumerable.Repeat("Größe 🎯 ", 30));
                run.SetKey(Zoe, "motto", motto);
                run.SetKey(KeyAddress.OfTeam("Red", "score"), -7);
                run.SetKey(KeyAddress.OfWorld("wind"), new Vector(25, 50, 75));
                run.SetKey(KeyAddress.Of(Zoe, "naps", subgraph: "Nap"), 5);
                run.SetField(Zoe, "ore", 9);

                Expect.Equal(motto, run.GetKey(Zoe, "motto").AsString);
                Expect.Equal("", run.GetKey(other, "motto").AsString);
                Expect.Equal(-7, run.GetKey(other, "score").AsInt);
                Expect.Equal(0, run.GetKey(KeyAddress.OfTeam("Blue", "score")).AsInt);
                Expect.Equal(new Vector(25, 50, 75), run.GetKey(other, "wind").AsVector);
                Expect.Equal(5, run.GetKey(KeyAddress.Of(Zoe, "naps", "Nap")).AsInt);
                Expect.Equal(2, run.GetKey(other, "naps").AsInt);
                Expect.Equal(9, run.GetField(Zoe, "ore").AsInt);
            }
        }

        public static void ListsAreSetWholeOrByOverrides()
        {
            using (Run run = Start())
            {
                Actor actor =
                    run.Add(0, 0, new Override("words", "ein"), new Override("words", "二"));
                KeyAddress words = KeyAddress.Of(actor, "words");
                Expect.Items<Value>(run.GetList(words), "ein", "二");
                run.SetList(words, "α", "", "γ");
                Expect.Items<Value>(run.GetList(words), "α", "", "γ");
                Expect.Refused(ErrorCode.Limit, () => run.SetList(words, "1", "2", "3", "4", "5"));
                run.SetList(words);
                Expect.Items(run.GetList(words));
            }
        }

        public static void MistakesAreRefusedAndChangeNothing()
        {
            using (Run run = Start())
            {
                Actor gone = run.Add(0, 0);
                run.DestroyActor(gone);
                ulong before = run.Hash();
                string message =
                    Expect.Refused(ErrorCode.NotFound, () => run.GetKey(Zoe, "mottö")).Message;
                Expect.That(message.Contains("mottö"), "the message has the name");
                Expect.Refused(ErrorCode.Type, () => run.SetKey(Zoe, "motto", 1));
                Expect.Refused(ErrorCode.Type, () => run.SetKey(Zoe, "suspicion", 1.0));
                Expect.Refused(ErrorCode.NotFound, () => run.IsRunning(Zoe, "Rset"));
                Expect.Refused(ErrorCode.Handle, () => run.GetActor(gone));
                Expect.Refused(ErrorCode.Argument, () => run.FindActor(null));
                Expect.Refused(ErrorCode.NotFound, () => run.OverrideActor(Zoe,
                    new Override("motto", "a"), new Override("sight.rang", 1)));
                Expect.Refused(ErrorCode.Save, () => run.Load(run.Save().Skip(1).ToArray()));
                Expect.Throws<ArgumentNullException>(() => run.Load(null));
                Expect.Throws<ArgumentException>(() => run.SetKey(Zoe, "motto", "cut\0short"));
                Expect.Throws<ArgumentException>(() =>
                    run.AddRoute("Round", new Vector[2], new double[1]));
                Expect.Equal(before, run.Hash());
            }
        }

        public static void AValueGivesOnlyItsOwnKind()
        {
            Value zero = 0;
            Expect.Equal(ValueKind.Int, zero.Kind);
            Expect.Equal(0.0, zero.AsFloat);
            Expect.That(zero != 0.0 && zero != false && zero != Actor.Nobody, "kinds differ");
            Expect.Equal(ValueKind.None, ((Value)(string)null).Kind);
            Expect.Throws<InvalidCastException>(() => zero.AsBool.ToString());
            Expect.Throws<InvalidCastException>(() => zero.AsString.ToString());
            Expect.Throws<InvalidCastException>(() => ((Value)1.5).AsInt.ToString());
        }

        public static void AnEventReachesAnActorATeamOrEveryone()
        {
            using (Run run = Start("Listen"))
            {
                var listens = new Override("brain.graph", "Listen");
                var blue = new Override("team.team", "Blue");
                Actor[] all = { Zoe, run.Add(0, 0, listens), run.Add(0, 0, listens, blue) };
                run.SendEvent("Appel à l’aide", all[1], "you", from: Zoe);
                run.SendEvent("call", payload: "blues", team: "Blue");
                run.SendEvent("call", payload: "all");
                run.Step();
                Expect.Items<Value>(all.Select(actor => run.GetKey(actor, "motto")), "all", "you",
                    "blues");
                Expect.Equal(Zoe, run.GetKey(all[1], "friend").AsActor);
            }
        }

        public static void DamageIsRaisedAsAnEvent()
        {
            using (Run run = Start())
            {
                Actor bully = run.Add(0, 0);
                run.Damage(Zoe, 2.5, bully);
                run.Step();
                RunEvent hurt = run.Events().Single(happened => happened.Name == "Damaged");
                Expect.Equal((Zoe, bully, 2.5), (hurt.Actor, hurt.Other, hurt.Payload.AsFloat));
            }
        }

        public static void APathGoesRoundTheWallUntilTheGateIsLocked()
        {
            using (Run run = Start())
            {
                var path = new List<Waypoint>();
                var from = new Vector(200, 200, 0);
                var move = new Move { Goal = new Vector(900, 200, 0) };
                Expect.Equal(MoveStatus.Arrived, run.FindPath(Zoe, from, move, path));
                Expect.Near(from, path.First().Position, 25);
                Expect.Near(move.Goal, path.Last().Position, 25);
                Expect.That(path.Any(point => point.Position.Y > 500), "it goes by the gate");
                Expect.That(!path.Any(point => point.ByLink), "it is all on foot");

                run.SetDoor("Gate", DoorChange.Lock);
                run.Step();
                DoorInfo gate = run.GetDoor("Gate");
                Expect.Equal((false, true, true), (gate.IsOpen, gate.IsLocked, gate.IsEnabled));
                Expect.Equal(MoveStatus.Unreachable, run.FindPath(Zoe, from, move, path));
                move.AllowPartial = true;
                Expect.Equal(MoveStatus.Partial, run.FindPath(Zoe, from, move, path));
                Expect.That(path.Last().Position.X < 650, "it stays on this side");
            }
        }

        public static void APathMayHaveLinksAndManyCorners()
        {
            using (Run run = Start(setup: new Setup { Level = "Maze", AllowStandIns = true }))
            {
                var path = new List<Waypoint>();
                var move = new Move { Goal = new Vector(15050, 250, 0) };
                Expect.Equal(MoveStatus.Arrived,
                    run.FindPath(Zoe, new Vector(100, 100, 0), move, path));
                Expect.That(path.Count > 64, $"{path.Count} corners are more than the first guess");
                Expect.Near(move.Goal, path.Last().Position, 25);
                Expect.Near(new Vector(14900, 250, 0), path.Single(point => point.ByLink).Position,
                    25);
            }
        }

        public static void TheGamesOwnRouteIsPatrolled()
        {
            var goals = new List<(double, long)>();
            Run run = null;
            using (run =
                Start("Patrol", ArrivingAtOnce(move => goals.Add((move.Goal.X, run.Tick)))))
            {
                Vector[] points =
                    { new Vector(100, 0, 0), new Vector(200, 0, 0), new Vector(300, 0, 0) };
                run.AddRoute("Tour de ronde", points, new[] { 0, 0, 1.0 }, goesBack: true);
                run.OverrideActor(Zoe, new Override("patrol.route", "Tour de ronde"));
                run.Step(20);
                Expect.Items(goals.Take(4).Select(goal => goal.Item1), 100, 200, 300, 200);
                Expect.That(goals[3].Item2 - goals[2].Item2 >= run.TickRate,
                    "it waits at the last point");
            }
        }

        public static void TheGamesOwnSlotsAreClaimed()
        {
            var goals = new List<Vector>();
            using (Run run = Start("Sit", ArrivingAtOnce(move => goals.Add(move.Goal))))
            {
                run.AddSlots("Bench", new Vector(400, 400, 0), new Vector(0, 1, 0), count: 2,
                    spacing: 300);
                run.Add(900, 400, new Override("brain.graph", "Sit"));
                run.Step(3);
                Expect.Equal(2, goals.Count);
                Expect.Near(new Vector(250, 400, 0), goals[0]);
                Expect.Near(new Vector(550, 400, 0), goals[1]);
            }
        }

        public static void AReloadKeepsWhatIsRunningAndTakesTheNewValues()
        {
            var sizes = new List<int>();
            Node work = Doing(call => sizes.Add(AddSizeToState(call)));
            work.StateSize = sizeof(int);
            using (Run run = Start("Work", setup: Binding(work)))
            using (Bundle edited = Edited("\"value\":3}", "\"value\":100}"))
            {
                run.Step();
                run.Reload(edited);
                run.Step();
                Expect.Items(sizes, 3, 103);
            }
        }

        public static void ATraceGrowsUntilItIsStopped()
        {
            using (Run run = Start())
            {
                const string file = "след.sandtrace";
                run.Trace(file);
                run.Step();
                long first = new FileInfo(file).Length;
                run.Step();
                run.Trace(null);
                long second = new FileInfo(file).Length;
                run.Step();
                Expect.That(first < second, "a step is written");
                Expect.Equal(second, new FileInfo(file).Length);
            }
        }

        static Host ArrivingAtOnce(Action<Move> notice) => new Host
        {
            MoveTo = (actor, move) => notice(move),
            ReadActor = (Actor actor, ref ActorState state) => state.Move = MoveStatus.Arrived
        };

        static Bundle Edited(string before, string after)
        {
            string text = File.ReadAllText(Export).Replace("\": ", "\":");
            Expect.That(text.Contains(before), "the export has " + before);
            return Bundle.Parse(Encoding.UTF8.GetBytes(text.Replace(before, after)));
        }
    }
}
