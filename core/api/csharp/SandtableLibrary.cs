using Sandtable.Interop;

namespace Sandtable
{
    public static class SandtableLibrary
    {
        /// <summary>Of the native library, such as "1.2.0".</summary>
        public static string Version => Utf8.Read(Native.st_version());
    }
}
