package localsvm.surface;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import localsvm.serving.Scorer;
import org.junit.jupiter.api.Test;

/** Code that was compiled against a release still compiles and links. */
class JavaSurfaceTest {
    private static final Set<String> PUBLIC_PACKAGES = Set.of("localsvm.ml", "localsvm.serving");
    private static final int VISIBLE = Modifier.PUBLIC | Modifier.PROTECTED;
    private static final int BINDING = VISIBLE | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT;

    @Test
    void everyReleasedSignatureRemains() throws IOException {
        Released.assertStillOffered(
                "java.txt",
                new ClassFileImporter()
                                .withImportOption(location -> PUBLIC_PACKAGES.stream()
                                        .anyMatch(name -> location.contains("/" + name.replace('.', '/') + "/")))
                                .importUrl(Scorer.class
                                        .getProtectionDomain()
                                        .getCodeSource()
                                        .getLocation())
                                .stream()
                                .<Class<?>>map(JavaClass::reflect)
                                .filter(type -> (type.getModifiers() & VISIBLE) != 0)
                                .flatMap(type -> entries(type).map(entry -> type.getName() + " " + entry))
                                .toList());
    }

    private static Stream<String> entries(Class<?> type) {
        return Stream.of(
                        Stream.of("is " + modifiers(type.getModifiers())
                                + (type.isSealed() ? " sealed" : "")
                                + (type.isInterface() ? " interface" : " class")
                                + variables(type.getTypeParameters())),
                        Stream.concat(
                                        Stream.of(type.getGenericSuperclass()),
                                        Arrays.stream(type.getGenericInterfaces()))
                                .filter(Objects::nonNull)
                                .filter(parent -> !parent.equals(Object.class))
                                .map(parent -> "extends " + parent.getTypeName()),
                        visible(type.getDeclaredFields())
                                .map(field -> field.getName() + ": " + modifiers(field.getModifiers()) + " "
                                        + field.getGenericType().getTypeName()),
                        visible(type.getDeclaredConstructors()).map(maker -> signature("new", maker, type)),
                        visible(type.getDeclaredMethods()).map(JavaSurfaceTest::signature))
                .flatMap(Function.identity());
    }

    private static <M extends Member> Stream<M> visible(M[] members) {
        return Arrays.stream(members).filter(member -> (member.getModifiers() & VISIBLE) != 0 && !member.isSynthetic());
    }

    private static String signature(Method method) {
        return signature(method.getName(), method, method.getGenericReturnType());
    }

    private static String signature(String name, Executable member, Type result) {
        Type[] thrown = member.getGenericExceptionTypes();
        return name + "(" + names(member.getGenericParameterTypes(), ", ") + (member.isVarArgs() ? " varargs" : "")
                + "): " + modifiers(member.getModifiers()) + variables(member.getTypeParameters()) + " "
                + result.getTypeName() + (thrown.length == 0 ? "" : " throws " + names(thrown, ", "));
    }

    private static String modifiers(int modifiers) {
        return Modifier.toString(modifiers & BINDING);
    }

    private static String variables(TypeVariable<?>[] variables) {
        return Arrays.stream(variables)
                .map(variable -> " <" + variable.getName() + " extends " + names(variable.getBounds(), " & ") + ">")
                .collect(Collectors.joining());
    }

    private static String names(Type[] types, String separator) {
        return Arrays.stream(types).map(Type::getTypeName).collect(Collectors.joining(separator));
    }
}
