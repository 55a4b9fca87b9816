using System;
using System.IO;
using System.Reflection;
using UnityEngine;
using UnityEngine.AI;

namespace Sandtable.Tests
{
    /// <summary>
    /// Runs the code of docs/csharp.md. run.sh compares what its first program prints.
    /// </summary>
    static class GuideTests
    {
        public static void TheUnityGuardPatrolsAndThenStrikesThePlayer()
        {
            var brain = new GuardBrain
            {
                export = new TextAsset { bytes = File.ReadAllBytes("stealth-unity.json") },
                agent = new NavMeshAgent(),
                player = new Transform { position = new Vector3(50, 0, 50) },
                route = new[] { new Transform { position = new Vector3(3, 0, 4) } },
                walls = new LayerMask()
            };
            Send(brain, "OnEnable", 1);
            Expect.Equal(1f / 60, Time.fixedDeltaTime);
            Send(brain, "FixedUpdate", 60);
            Expect.Near(new Vector(3, 0, 4), brain.agent.transform.position);
            Expect.Items(Debug.Lines);

            brain.player.position = new Vector3(3, 0, 5);
            Send(brain, "FixedUpdate", 120);
            Expect.That(Debug.Lines.Contains("The guard strikes with its Baton."), "it strikes");
            Send(brain, "OnDisable", 1);
        }

        public static void AVector3IsAValue()
        {
            Value value = new Vector3(1, 2, 3);
            Expect.Equal(new Vector(1, 2, 3), value.AsVector);
        }

        public static void TheWorkNodeRunsUntilItsAmountIsDone()
        {
            var setup = new Setup { AllowStandIns = true };
            WorkNode.BindTo(setup);
            Func<NodeCall, Status> tick = setup.Nodes["Work"].Tick;
            string calls = "";
            setup.Nodes["Work"].Tick = call =>
            {
                Status status = tick(call);
                calls += $"{status} {call.Read("done")} of {call.Read("amount")}. ";
                return status;
            };
            using (Bundle bundle = Bundle.Open("conformance.json"))
            using (Run run = Run.Hosted(bundle, setup))
            {
                run.SwapBrain(run.CreateActor("Thinker"), "Stand in action");
                run.Step();
                run.Step();
                Expect.Equal("Running 1 of 2. Success 2 of 2. Success 1 of 0. ", calls);
            }
        }

        static void Send(MonoBehaviour script, string message, int times)
        {
            MethodInfo method =
                script.GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance);
            for (int time = 0; time < times; ++time)
            {
                method.Invoke(script, null);
            }
        }
    }
}
