using System;
using System.Runtime.InteropServices;

namespace Sandtable
{
    /// <summary>A point or a direction in the game's space, as the export declares it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vector : IEquatable<Vector>
    {
        public double X, Y, Z;

        public Vector(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public double Length => Math.Sqrt(X * X + Y * Y + Z * Z);

        public static Vector operator +(Vector a, Vector b) =>
            new Vector(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vector operator -(Vector a, Vector b) =>
            new Vector(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vector operator *(Vector a, double scale) =>
            new Vector(a.X * scale, a.Y * scale, a.Z * scale);
        public static bool operator ==(Vector a, Vector b) => a.Equals(b);
        public static bool operator !=(Vector a, Vector b) => !a.Equals(b);

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vector(UnityEngine.Vector3 vector) =>
            new Vector(vector.x, vector.y, vector.z);
        public static implicit operator UnityEngine.Vector3(Vector vector) =>
            new UnityEngine.Vector3((float)vector.X, (float)vector.Y, (float)vector.Z);
#endif

        public bool Equals(Vector other) =>
            X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
        public override bool Equals(object obj) => obj is Vector && Equals((Vector)obj);
        public override int GetHashCode() => (X, Y, Z).GetHashCode();
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
