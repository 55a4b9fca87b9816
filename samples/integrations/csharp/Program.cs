using System;
using System.Collections.Generic;
using System.Linq;
using Sandtable;

namespace Warehouse
{
    /// <summary>Hosts the stealth sample's export, and tells what its guards do.</summary>
    sealed class Program
    {
        const int MostSeconds = 120;
        static readonly string[] States = { "Patrolling", "Investigating", "Chasing", "Searching" };

        readonly Game m_game;
        readonly Run m_run;
        readonly Dictionary<Actor, string> m_guards;

        Program(Game game)
        {
            m_game = game;
            m_run = game.Run;
            m_guards = m_run.Actors().Where(actor => m_run.GetActor(actor).Archetype == "guard")
                .ToDictionary(guard => guard, guard => "");
        }

        static int Main(string[] arguments)
        {
            if (arguments.Length != 1)
            {
                Console.Error.WriteLine("Give the export of samples/stealth.");
                return 2;
            }
            try
            {
                using (Bundle bundle = Bundle.Open(arguments[0]))
                using (var game = new Game(bundle))
                {
                    return new Program(game).Play() ? 0 : 1;
                }
            }
            catch (SandtableException error)
            {
                Console.Error.WriteLine(error.Message);
                return 1;
            }
        }

        bool Play()
        {
            Actor intruder = m_run.FindActor("Intruder");
            PlayUntil(() => m_run.Tick == m_run.TickRate);

            Say("A bottle breaks in the hall.");
            m_run.MakeNoise(new Vector(9, 0, 14.5), range: 6);
            PlayUntil(() => m_guards.ContainsValue("Chasing"));

            long midChase = m_run.Tick + m_run.TickRate / 2;
            PlayUntil(() => m_run.Tick == midChase);
            SavedGame saved = m_game.Save();
            Say("Saved.");
            ulong ending = PlayToCapture(intruder);

            m_game.Load(saved);
            Say("Restored.");
            bool isSame = PlayToCapture(intruder) == ending;
            Say(isSame ? "Both chases ended alike." : "The chases ended differently.");
            return isSame;
        }

        ulong PlayToCapture(Actor intruder)
        {
            PlayUntil(() => !m_game.IsAlive(intruder));
            Say(m_game.IsAlive(intruder) ? "The intruder got away." : "The intruder is caught.");
            return m_run.Hash();
        }

        void PlayUntil(Func<bool> isOver)
        {
            while (!isOver() && m_run.Tick < MostSeconds * m_run.TickRate)
            {
                m_game.Step();
                foreach (Actor guard in m_guards.Keys.ToList())
                {
                    string state = States.First(name => m_run.IsRunning(guard, name));
                    if (state != m_guards[guard])
                    {
                        m_guards[guard] = state;
                        Say($"{m_run.GetActor(guard).Name}: {state}");
                    }
                }
            }
        }

        void Say(string news) =>
            Console.WriteLine($"{(double)m_run.Tick / m_run.TickRate,6:F2} s  {news}");
    }
}
