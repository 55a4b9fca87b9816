using Sandtable.Interop;

namespace Sandtable
{
    /// <summary>Which blackboard key is meant, and whose.</summary>
    public readonly struct KeyAddress
    {
        readonly string m_name, m_team, m_subgraph;
        readonly Actor m_actor;

        KeyAddress(string name, Actor actor, string team, string subgraph)
        {
            m_name = name;
            m_actor = actor;
            m_team = team;
            m_subgraph = subgraph;
        }

        /// <summary>
        /// Any key that the top of the actor's graph can name, or with <paramref name="subgraph"/>,
        /// the graph that the Subgraph node of that name runs.
        /// </summary>
        public static KeyAddress Of(Actor actor, string name, string subgraph = null) =>
            new KeyAddress(name, actor, null, subgraph);

        public static KeyAddress OfTeam(string team, string name) =>
            new KeyAddress(name, Actor.Nobody, team, null);

        public static KeyAddress OfWorld(string name) =>
            new KeyAddress(name, Actor.Nobody, null, null);

        internal st_key ToNative(Loan loan) => new st_key
        {
            name = loan.Text(m_name),
            actor = m_actor,
            team = loan.Text(m_team),
            subgraph = loan.Text(m_subgraph)
        };
    }
}
