using System;
using System.Collections.Generic;

namespace Sandtable
{
    /// <summary>
    /// How a run is made. Changing it does not change a run that was made from it.
    /// </summary>
    public sealed class Setup
    {
        /// <summary>
        /// Null for the start level, if there is one. A hosted run takes "" for none.
        /// </summary>
        public string Level { get; set; }
        public ulong Seed { get; set; }
        /// <summary>
        /// The code of the custom nodes. A name that the bundle lacks is passed over.
        /// </summary>
        public Dictionary<string, Node> Nodes { get; } = new Dictionary<string, Node>();
        /// <summary>
        /// Lets a custom node that is unbound run its stand-in, as in the preview.
        /// </summary>
        public bool AllowStandIns { get; set; }
        /// <summary>
        /// If set, it calls the task once for each index below the count, on any threads, and
        /// waits. Nodes and the host's questions are then called from those threads.
        /// </summary>
        public Action<int, Action<int>> ParallelFor { get; set; }
    }
}
