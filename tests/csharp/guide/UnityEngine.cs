// As much of Unity as the guide's script touches. Agents arrive at once, and nothing blocks sight.
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }
    }

    public struct Quaternion
    {
        internal Vector3 Forward;

        public static Quaternion LookRotation(Vector3 forward) =>
            new Quaternion { Forward = forward };
        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float degrees) => to;
    }

    public struct LayerMask
    {
        public static implicit operator int(LayerMask mask) => 0;
    }

    public class MonoBehaviour { }

    public class TextAsset
    {
        public byte[] bytes;
    }

    public class Transform
    {
        public Vector3 position;
        public Quaternion rotation = Quaternion.LookRotation(new Vector3(0, 0, 1));

        public Vector3 forward => rotation.Forward;
    }

    public static class Time
    {
        public static float fixedDeltaTime;
    }

    public static class Physics
    {
        public static bool Linecast(Vector3 start, Vector3 end, int layerMask) => false;
    }

    public static class Debug
    {
        public static readonly List<string> Lines = new List<string>();

        public static void Log(object message) => Lines.Add(message.ToString());
    }
}

namespace UnityEngine.AI
{
    public enum NavMeshPathStatus { PathComplete, PathPartial, PathInvalid }

    public class NavMeshAgent
    {
        public readonly Transform transform = new Transform();
        public float speed, stoppingDistance;

        public bool pathPending => false;
        public float remainingDistance => 0;
        public NavMeshPathStatus pathStatus => NavMeshPathStatus.PathComplete;

        public void SetDestination(Vector3 target) => transform.position = target;
        public void ResetPath() { }
    }
}
