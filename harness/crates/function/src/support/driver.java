// Takes the steps on its input, and reports each result. The harness fills in the words in capitals.
// Names are written in full, since the user's file decides what is imported.
public class Main {
    static byte[] in;
    static int at;
    static final StringBuilder out = new StringBuilder();
    static final java.util.List<Object> nodes = new java.util.ArrayList<>();
    static Object object;

    /** The result of a step, and its first argument if that is wanted too. */
    static Object[] take(int step) throws Exception {
        switch (step) {
STEPS        }
        return new Object[1];
    }

    /** The fields that link the nodes of a class, or null for any other class. */
    static String[] fields(Class<?> node) {
FIELDS        return null;
    }

    public static void main(String[] unused) throws Throwable {
        System.setOut(System.err); // What the function prints goes to standard error.
        java.io.ByteArrayOutputStream bytes = new java.io.ByteArrayOutputStream();
        byte[] piece = new byte[1 << 16];
        for (int length; (length = System.in.read(piece)) > 0; ) bytes.write(piece, 0, length);
        in = bytes.toByteArray();
        try (java.io.OutputStream results = new java.io.FileOutputStream("RESULTS")) {
            try {
                for (; at < in.length; at++) {
                    int step = (int) integer();
                    if (step == 0) nodes.clear();
                    for (Object value : take(step)) put(value).append('\n');
                }
            } finally {
                results.write(out.toString().getBytes("UTF-8"));
            }
        } catch (java.lang.reflect.InvocationTargetException wrapped) {
            Throwable error = wrapped.getCause();
            StackTraceElement[] frames = error.getStackTrace();
            int own = 0;
            while (own < frames.length && !frames[own].getClassName().contains(".reflect.")) own++;
            error.setStackTrace(java.util.Arrays.copyOf(frames, own));
            throw error;
        }
    }

    static void create(Class<?> owner, int count) throws Exception {
        for (java.lang.reflect.Constructor<?> constructor : owner.getDeclaredConstructors()) {
            if (constructor.getParameterCount() != count || constructor.isSynthetic()) continue;
            constructor.setAccessible(true);
            object = constructor.newInstance(arguments(constructor.getGenericParameterTypes()));
            return;
        }
        throw new NoSuchMethodException(owner.getName());
    }

    static final java.util.Map<String, java.lang.reflect.Method> methods = new java.util.HashMap<>();

    static java.lang.reflect.Method method(String name, int count) {
        String key = name.concat(String.valueOf(count));
        if (methods.containsKey(key)) return methods.get(key);
        for (java.lang.reflect.Method method : object.getClass().getDeclaredMethods()) {
            if (!method.getName().equals(name) || method.getParameterCount() != count || method.isBridge()) continue;
            method.setAccessible(true);
            if (!methods.containsKey(key) || java.lang.reflect.Modifier.isPublic(method.getModifiers())) methods.put(key, method);
        }
        return methods.get(key);
    }

    static Object[] call(String name, int count, String undoneBy, boolean showsFirst) throws Exception {
        java.lang.reflect.Method method = method(name, count);
        Object[] arguments = arguments(method.getGenericParameterTypes());
        Object result = method.invoke(object, arguments);
        if (undoneBy != null) result = method(undoneBy, 1).invoke(object, result);
        return showsFirst ? new Object[] {result, arguments[0]} : new Object[] {result};
    }

    static Object[] arguments(java.lang.reflect.Type[] types) throws Exception {
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) arguments[index] = get(types[index]);
        return arguments;
    }

    /** Each number has one blank after it. */
    static long integer() {
        boolean isNegative = in[at] == '-';
        long value = 0;
        for (at += isNegative ? 1 : 0; in[at] != ' '; at++) value = value * 10 + in[at] - '0';
        at++;
        return isNegative ? -value : value;
    }

    static double real() throws Exception {
        int start = at;
        integer();
        return Double.parseDouble(new String(in, start, at - start, "UTF-8"));
    }

    static String text() throws Exception {
        byte[] bytes = new byte[(int) integer()];
        for (int index = 0; index < bytes.length; index++) bytes[index] = (byte) integer();
        return new String(bytes, "UTF-8");
    }

    static Object get(java.lang.reflect.Type type) throws Exception {
        if (type == int.class || type == Integer.class) return (int) integer();
        if (type == long.class || type == Long.class) return integer();
        if (type == double.class || type == Double.class) return real();
        if (type == float.class || type == Float.class) return (float) real();
        if (type == boolean.class || type == Boolean.class) return integer() == 1;
        if (type == char.class || type == Character.class) return text().charAt(0);
        if (type == String.class) return text();
        int count = (int) integer();
        if (type == int[].class) {
            int[] numbers = new int[count];
            for (int index = 0; index < count; index++) numbers[index] = (int) integer();
            return numbers;
        }
        if (type instanceof java.lang.reflect.ParameterizedType) {
            java.lang.reflect.Type item = ((java.lang.reflect.ParameterizedType) type).getActualTypeArguments()[0];
            java.util.List<Object> list = new java.util.ArrayList<>();
            while (list.size() < count) list.add(get(item));
            return list;
        }
        Class<?> item = ((Class<?>) type).getComponentType();
        if (item == null) return getNodes((Class<?>) type);
        Object array = java.lang.reflect.Array.newInstance(item, count);
        for (int index = 0; index < count; index++) java.lang.reflect.Array.set(array, index, get(item));
        return array;
    }

    static Object getNodes(Class<?> kind) throws Exception {
        java.lang.reflect.Constructor<?> constructor = kind.getDeclaredConstructor(int.class);
        int node = nodes.size();
        for (int value : (int[]) get(int[].class)) nodes.add(constructor.newInstance(value));
        for (int[] numbers : (int[][]) get(int[][].class)) {
            java.util.List<Object> targets = new java.util.ArrayList<>();
            for (int number : numbers) targets.add(number < 0 ? null : nodes.get(number));
            int place = 0;
            for (String name : fields(kind)) {
                java.lang.reflect.Field field = kind.getDeclaredField(name);
                field.set(nodes.get(node), field.getType() == kind ? targets.get(place++) : targets);
            }
            node++;
        }
        int passed = (int) integer();
        return passed < 0 ? null : nodes.get(passed);
    }

    static Object[] reported(Object first) throws Exception {
        Class<?> kind = first.getClass();
        java.util.Map<Object, Integer> places = new java.util.IdentityHashMap<>();
        java.util.List<Object> reached = new java.util.ArrayList<>(), values = new java.util.ArrayList<>(), links = new java.util.ArrayList<>();
        places.put(null, -1);
        places.put(first, 0);
        reached.add(first);
        for (int index = 0; index < reached.size(); index++) {
            java.util.List<Object> targets = new java.util.ArrayList<>();
            for (String name : fields(kind)) {
                java.lang.reflect.Field field = kind.getDeclaredField(name);
                Object target = field.get(reached.get(index));
                if (field.getType() == kind) targets.add(target);
                else if (target != null) targets.addAll((java.util.List<?>) target);
            }
            for (int place = 0; place < targets.size(); place++) {
                if (places.putIfAbsent(targets.get(place), reached.size()) == null) reached.add(targets.get(place));
                targets.set(place, places.get(targets.get(place)));
            }
            values.add(kind.getDeclaredField("val").get(reached.get(index)));
            links.add(targets);
        }
        int[] origins = new int[reached.size()];
        java.util.Arrays.fill(origins, -1);
        for (int index = 0; index < nodes.size(); index++) {
            if (places.containsKey(nodes.get(index))) origins[places.get(nodes.get(index))] = index;
        }
        return new Object[] {"\0".concat(kind.getSimpleName()), values, links, origins};
    }

    static StringBuilder put(Object value) throws Exception {
        if (value == null || value instanceof Number || value instanceof Boolean) return out.append(value);
        if (value instanceof int[]) return out.append(java.util.Arrays.toString((int[]) value));
        if (fields(value.getClass()) != null) return put(reported(value));
        if (value instanceof java.util.Collection) return put(((java.util.Collection<?>) value).toArray());
        if (value.getClass().isArray()) {
            out.append('[');
            for (int index = 0; index < java.lang.reflect.Array.getLength(value); index++) {
                out.append(index == 0 ? "" : ",");
                put(java.lang.reflect.Array.get(value, index));
            }
            return out.append(']');
        }
        out.append('"');
        for (char letter : value.toString().toCharArray()) {
            if (letter >= ' ' && letter != '"' && letter != '\\') out.append(letter);
            else out.append("\\u").append(Integer.toHexString(0x10000 + letter), 1, 5);
        }
        return out.append('"');
    }
}
