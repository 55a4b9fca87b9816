using System.Linq;
using GameNodes;

namespace Sandtable.Tests
{
    /// <summary>
    /// The stubs of the kit's project. run.sh writes IdleNodes, which fills in every one, so that a
    /// node which is added to the kit needs no change here.
    /// </summary>
    sealed class StubTests : IdleNodes
    {
        string m_notices = "";

        public static void TypedPortsCarryEveryKindOfValue()
        {
            var nodes = new StubTests();
            var setup = new Setup();
            nodes.BindTo(setup);
            using (Bundle bundle = Bundle.Open("conformance.json"))
            using (Run run = Run.Hosted(bundle, setup))
            {
                Actor actor = run.CreateActor("Thinker");
                run.SwapBrain(actor, "Bound ports");
                run.Step();
                string[] keys = { "flag", "n", "x", "place", "word", "friend", "mood" };
                Expect.Items<Value>(keys.Select(key => run.GetKey(actor, key)),
                    true, 1, 0.25, new Vector(1, 0.25, 0), "calm", actor, "angry");
                Expect.Items<Value>(run.GetList(KeyAddress.Of(actor, "ints")), 4, 3, 2, 1);

                run.DestroyActor(actor);
                Expect.Equal("start stop", nodes.m_notices);
            }
        }

        protected override Status TickCopyBool(CopyBoolPorts ports) =>
            Done(() => ports.SetTo(ports.GetFrom()));
        protected override Status TickCopyInt(CopyIntPorts ports) =>
            Done(() => ports.SetTo(ports.GetFrom()));
        protected override Status TickCopyFloat(CopyFloatPorts ports) =>
            Done(() => ports.SetTo(ports.GetFrom()));
        protected override Status TickCopyVector(CopyVectorPorts ports) =>
            Done(() => ports.SetTo(ports.GetFrom()));
        protected override Status TickCopyString(CopyStringPorts ports) =>
            Done(() => ports.SetTo(ports.GetFrom()));
        protected override Status TickCopyActor(CopyActorPorts ports) =>
            Done(() => ports.SetTo(ports.GetFrom()));
        protected override Status TickCopyEnum(CopyEnumPorts ports) =>
            Done(() => ports.SetTo(ports.GetFrom()));

        protected override Status TickCopyList(CopyListPorts ports)
        {
            ports.SetTo(Enumerable.Reverse(ports.GetFrom()).ToArray());
            return Status.Running;
        }

        protected override void StartCopyList(CopyListPorts ports) => m_notices += "start";
        protected override void StopCopyList(CopyListPorts ports) => m_notices += " stop";

        static Status Done(System.Action copy)
        {
            copy();
            return Status.Success;
        }
    }
}
